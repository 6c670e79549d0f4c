"""Turns clang's Xtensa listing into two parts that MicroPython can load anywhere.

A classic ESP32 has 10 KB of memory that only code can use, and whatever does not fit there in one
piece comes out of the heap's share. So the `lower` part is cut to fit it. The `upper` part has the
entry, and is told where the lower one lies by being called once with that address.

Xtensa calls through literals that hold addresses. They have to come before their use, so a part
is a jump, its literals, and then its functions.
"""

import re

LOWER_BYTES = 10_200
GLUE = """extern char lower_start[];
extern volatile intptr_t lower_calls[], lower_calls_end[];
intptr_t origin(void) { return (intptr_t)lower_start >> 1 | 1; }
intptr_t upper(void *self, size_t count, size_t keywords, const intptr_t *args) {
    if (count != 1) return entry(self, count, keywords, args);
    for (volatile intptr_t *at = lower_calls; at != lower_calls_end; at++) *at += args[0] >> 1 << 2;
    return 1;
}
"""

# Clang never writes the two-byte instructions.
_SMALL_OFFSET = "|".join(map(str, range(0, 64, 4)))
_NARROW = (
    (r"or (a\d+), (a\d+), \2", r"mov.n \1, \2"),
    (r"add (.*)", r"add.n \1"),
    (r"addi (.*), (-1|[1-9]|1[0-5])", r"addi.n \1, \2"),
    (r"movi (a\d+), (-[1-9]|-[12]\d|\d|[1-8]\d|9[0-5])", r"movi.n \1, \2"),
    (rf"([ls]32i) (.*), ({_SMALL_OFFSET})", r"\1.n \2, \3"),
    ("retw", "retw.n"),
)

# Clang would make most of the search one function, which is too large for the lower part.
_KEPT_APART = "picker__next_move|network__update|evaluate__evaluate"


def prepared(source: str) -> str:
    apart = rf"^(?=static \w+ ({_KEPT_APART})\()"
    return re.sub(apart, "__attribute__((noinline)) ", source, flags=re.MULTILINE) + GLUE


class Listing:
    def __init__(self, text: str) -> None:
        self._literals = dict(re.findall(r"\.literal\s+(\S+), (\S+)", text))
        self.functions: dict[str, list[str]] = {
            name: [] for name in re.findall(r"\.type\s+(\w+),@function", text)
        }
        body: list[str] = []
        for line in text.splitlines():
            line = " ".join(line.partition("#")[0].split())
            body = self.functions.get(line[:-1], body)
            if line and (line[0] != "." or line[-1] == ":"):
                for wide, narrow in _NARROW:
                    line = re.sub(f"^{wide}$", narrow, line)
                body.append(line)

    def _loaded_by(self, names: set[str]) -> dict[str, str]:
        text = "\n".join(line for name in sorted(names) for line in self.functions[name])
        return {label: self._literals[label] for label in re.findall(r"l32r \w+, (\S+)", text)}

    def uncalled(self, names: set[str]) -> list[str]:
        """Those of some functions that none of them calls."""
        return sorted(names - set(self._loaded_by(names).values()) - {"origin"})

    def part(self, first: str, names: set[str], lower: dict[str, int]) -> tuple[str, int]:
        """Its assembly, and how many of its first literals are its own addresses."""
        literals = self._loaded_by(names)
        words = sorted(set(literals.values()))
        foreign = [word for word in words if word in lower and word not in names]
        own = [word for word in words if word[0].isalpha() and word not in foreign]

        def pool(word: str, value: object) -> list[str]:
            labels = [f"{label}:" for label in literals if literals[label] == word]
            return [*labels, f".long {value}"]

        lines = [".text", f"lower_start: j {first}", ".p2align 2"]
        lines += [line for word in own for line in pool(word, f"{word} - lower_start")]
        lines += ["lower_calls:", *(line for word in foreign for line in pool(word, lower[word]))]
        lines += ["lower_calls_end:"]
        lines += [line for word in words if word not in own + foreign for line in pool(word, word)]
        lines += [line for name in sorted(names) for line in (".p2align 2", *self.functions[name])]
        return "\n".join(lines) + "\n", len(own)
