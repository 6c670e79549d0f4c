"""A small lesson of its own: lift the man that is named, and say which colour its square is."""

import random

NAMES = {"P": "pawn", "N": "knight", "B": "bishop", "R": "rook", "Q": "queen", "K": "king"}
POSITION = "4k3/8/8/8/2B2N2/3Q4/4P3/R3K3 w - - 0 1"


def setup(glowpawn):
    best = glowpawn.load({})  # each player's longest run
    state = {"wanted": "", "run": 0}

    def begin(_=""):
        state["wanted"] = random.choice(list(NAMES.values()))
        glowpawn.task("Lift White's " + state["wanted"], POSITION)
        glowpawn.display(f"Run {state['run']}, best {best.get(glowpawn.player(), 0)}")

    def lifted(event):
        if event.whose == "task" and event.piece == state["wanted"]:
            state["wanted"] = ""
            light = (ord(event.square[0]) + ord(event.square[1])) % 2
            colour = "Light" if light else "Dark"
            glowpawn.ask("Its square is?", ["Light", "Dark"], lambda said: answered(said == colour))

    def answered(right):
        glowpawn.tone(880 if right else 220, 200)
        if right:
            state["run"] += 1
            if state["run"] > best.get(glowpawn.player(), 0):
                best[glowpawn.player()] = state["run"]
                glowpawn.save(best)
            begin()
        else:
            glowpawn.display("")
            glowpawn.failed(f"No. Your run was {state['run']}.")
            state["run"] = 0

    glowpawn.command("quiz", "name the colours of squares", begin)
    glowpawn.menu("Colours quiz", "quiz")
    glowpawn.on("lift", lifted)
