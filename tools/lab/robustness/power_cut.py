"""Cuts the power at every flash write, on MicroPython's own littlefs. Runs on the unix port."""

import os

from glowpawn.app import App
from glowpawn.hardware.storage import Storage
from glowpawn.play.library.archive import FILE
from glowpawn.play.library.restore import checked_game, read
from glowpawn.play.library.shelf import FILE as SHELF
from glowpawn.rules.fen import format_fen
from lab.robustness.mocks import ScriptedPort

_BLOCK = 4096
_BLOCKS = 24
_GAME = "e4 e5 Nf3 Nc6 new d4 resume Bc4 Nd4 Nxe5 Qg5 Nxf7 Qxg2 Rf1 Qxe4 Be2 Nf3"
vfs = __import__("vfs")


class Flash:
    """After `life` writes or erases, it does half of the next and nothing more."""

    def __init__(self, contents: bytes, life: int = -1) -> None:
        self.data = bytearray(contents)
        self.life = life
        self.cut = False

    def readblocks(self, block: int, buffer: bytearray, offset: int = 0) -> None:
        start = block * _BLOCK + offset
        buffer[:] = self.data[start : start + len(buffer)]

    def writeblocks(self, block: int, buffer: bytes, offset: int = 0) -> int:
        if not self.cut:
            self.cut = self.life == 0
            self.life -= 1
            size = len(buffer) // 2 if self.cut else len(buffer)
            start = block * _BLOCK + offset
            self.data[start : start + size] = buffer[:size]
        return -5 if self.cut else 0

    def ioctl(self, operation: int, block: int) -> int:
        if operation == 6:
            return self.writeblocks(block, b"\xff" * _BLOCK)
        return {4: _BLOCKS, 5: _BLOCK}.get(operation, 0)


def _boot(flash: Flash) -> App:
    if "flash" in os.listdir("/"):
        vfs.umount("/flash")
    vfs.mount(vfs.VfsLfs2(flash, progsize=256), "/flash")
    return App(ScriptedPort(), Storage("/flash"))


def _act(app: App, action: str) -> None:
    if not app.session.run("set level " + action if action.isdigit() else action):
        raise RuntimeError(action + " was refused")
    app.session.autosave.finish()


def _state(app: App) -> tuple[str, str, str]:
    """The game, the level, and the game that `resume` would bring back."""
    session = app.session
    shelved = read(session, SHELF, checked_game)
    if any(text.startswith("warning") for text in app.unsaid):
        raise RuntimeError(app.unsaid)
    position = format_fen(session.game.board)
    return position, session.settings["level"], shelved["position"] if shelved else ""


def main() -> None:
    flash = Flash(b"\xff" * (_BLOCK * _BLOCKS))
    vfs.VfsLfs2.mkfs(flash, progsize=256)
    _act(_boot(flash), "new two")
    cuts = 0
    for number, move in enumerate(_GAME.split()):
        for action in (str(number % 4), move):
            contents = bytes(flash.data)
            app = _boot(flash)
            before = _state(app)
            _act(app, action)
            after = _state(app)
            shelved_first = before[:2] + after[2:] if action == "new" else before
            for life in range(1000):
                dying = Flash(contents, life)
                _act(_boot(dying), action)
                if not dying.cut:
                    break
                cuts += 1
                revived = _boot(Flash(bytes(dying.data)))
                if _state(revived) not in (before, shelved_first, after):
                    raise RuntimeError(f"{action}, cut at write {life}: {_state(revived)}")
                session = revived.session
                session.autosave.finish()
                if session.game.ending and session.storage.size(FILE) is None:
                    raise RuntimeError(f"cut at write {life}: the finished game was not kept")
    print(cuts, "cuts")


if __name__ == "__main__":
    main()
