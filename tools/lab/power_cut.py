"""Cuts the power at every flash write, on MicroPython's own littlefs. Runs on the unix port."""

import os

from glowpawn.hardware.storage import Storage
from glowpawn.play.archive import FILE
from glowpawn.play.session import Session
from glowpawn.rules.fen import format_fen
from glowpawn.rules.san import parse_move

_BLOCK = 4096
_BLOCKS = 24
_GAME = "e4 e5 Nf3 Nc6 Bc4 Nd4 Nxe5 Qg5 Nxf7 Qxg2 Rf1 Qxe4 Be2 Nf3"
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


def _boot(flash: Flash) -> Session:
    if "flash" in os.listdir("/"):
        vfs.umount("/flash")
    vfs.mount(vfs.VfsLfs2(flash, progsize=256), "/flash")
    return Session(Storage("/flash"))


def _act(session: Session, action: str) -> None:
    if action.isdigit():
        session.settings.change({"level": action})
    else:
        session.game.play(parse_move(session.game.board, action))
    while session.keep():
        pass


def _state(session: Session) -> tuple[str, int, str]:
    if session.notices:
        raise RuntimeError(session.notices)
    return format_fen(session.game.board), session.game.ply, session.settings["level"]


def main() -> None:
    flash = Flash(b"\xff" * (_BLOCK * _BLOCKS))
    vfs.VfsLfs2.mkfs(flash, progsize=256)
    cuts = 0
    for number, move in enumerate(_GAME.split()):
        for action in (str(number % 4), move):
            contents = bytes(flash.data)
            session = _boot(flash)
            before = _state(session)
            _act(session, action)
            after = _state(session)
            for life in range(1000):
                dying = Flash(contents, life)
                _act(_boot(dying), action)
                if not dying.cut:
                    break
                cuts += 1
                revived = _boot(Flash(bytes(dying.data)))
                if _state(revived) not in (before, after):
                    raise RuntimeError(f"{action}, cut at write {life}: {_state(revived)}")
                while revived.keep():
                    pass
                if revived.game.result and revived.autosave.storage.size(FILE) is None:
                    raise RuntimeError(f"cut at write {life}: the finished game was not kept")
    print(cuts, "cuts")


if __name__ == "__main__":
    main()
