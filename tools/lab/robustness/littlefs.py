"""The firmware on MicroPython's own littlefs, in a flash that can lose power. For the unix port."""

import os

from glowpawn.app import App
from glowpawn.hardware.storage import Storage
from lab.robustness.mocks import ScriptedPort

TYPE_CHECKING = False
if TYPE_CHECKING:
    from glowpawn.play.events import Event

BLOCK = 4096
PICO, ESP32 = 256, 32  # the sizes in which each programs its flash, which set what is kept inline
_ERASED = b"\xff" * BLOCK
vfs = __import__("vfs")


class Flash:
    """After `life` writes or erases, it does half of the next and nothing more."""

    def __init__(self, blocks: list[bytes], progsize: int, life: int = -1) -> None:
        self.blocks = list(blocks)
        self.progsize = progsize
        self.life = life
        self.cut = False

    def copy(self, life: int = -1) -> "Flash":
        return Flash(self.blocks, self.progsize, life)

    def readblocks(self, block: int, buffer: bytearray, offset: int = 0) -> None:
        buffer[:] = self.blocks[block][offset : offset + len(buffer)]

    def writeblocks(self, block: int, buffer: bytes, offset: int = 0) -> int:
        if not self.cut:
            self.cut = self.life == 0
            self.life -= 1
            size, old = len(buffer) // 2 if self.cut else len(buffer), self.blocks[block]
            self.blocks[block] = old[:offset] + buffer[:size] + old[offset + size :]
        return -5 if self.cut else 0

    def ioctl(self, operation: int, block: int) -> int:
        if operation == 6:
            return self.writeblocks(block, _ERASED)
        return {4: len(self.blocks), 5: BLOCK}.get(operation, 0)


def formatted(blocks: int, progsize: int) -> Flash:
    flash = Flash([_ERASED] * blocks, progsize)
    vfs.VfsLfs2.mkfs(flash, progsize=progsize)
    return flash


def mount(flash: Flash) -> Storage:
    if "flash" in os.listdir("/"):
        vfs.umount("/flash")
    vfs.mount(vfs.VfsLfs2(flash, progsize=flash.progsize), "/flash")
    return Storage("/flash")


def boot(flash: Flash) -> tuple[App, list[str]]:
    """The firmware, and a list that gathers the warnings that it gives."""
    app = App(ScriptedPort(), mount(flash))
    warnings = [text for text in app.unsaid if text.startswith("warning")]

    def hear(event: "Event") -> None:
        if event.kind == "say" and event.tone == "warning":
            warnings.append(event.text)

    app.session.events.listeners.append(hear)
    return app, warnings


def act(app: App, line: str) -> bool:
    """Runs a line, and whatever filing it leads to. Says whether it was obeyed."""
    obeyed = app.session.run(line)
    app.session.autosave.finish()
    return obeyed
