"""The few lines of C through which MicroPython and wasmtime enter the kernel."""

from .expressions import Signature
from .records import NOTHING


def buffers_taken(signature: Signature) -> int:
    """How many of an entry's arguments are addresses; `native/compiled.py` knows these forms."""
    form = "".join("n" if kind.number else "b" for kind in signature.parameters)
    if form not in ("b", "bn", "bnn", "bnnn", "bb", "bbn"):
        raise ValueError(f"{signature.name} cannot be an entry: see kernel/entries.py")
    return form.count("b")


def for_micropython(entries: dict[str, Signature]) -> str:
    """One function, called with an entry's number and four small integers, each as 2n + 1."""
    cases = []
    for number, signature in enumerate(entries.values()):
        given = [
            f"(int32_t)(args[{index}] >> 1)"
            if kind.number
            else f"(void *)(args[{index}] >> 1 << 2)"
            for index, kind in enumerate(signature.parameters, 1)
        ]
        call = f"{signature.name}({', '.join(given)})"
        cases.append(f"case {number}: {'' if signature.result == NOTHING else 'result = '}{call};")
    return (
        '__attribute__((section(".text.entry"), noinline))\n'
        "intptr_t entry(void *self, size_t count, size_t keywords, const intptr_t *args) {\n"
        f"intptr_t result = 0;\nswitch (args[0] >> 1) {{\n{' break; '.join(cases)}\n}}\n"
        "return result * 2 + 1;\n}\n"
    )


def for_wasm(entries: dict[str, Signature]) -> str:
    exports = []
    for name, signature in entries.items():
        names = [f"a{index}" for index in range(len(signature.parameters))]
        listed = ", ".join(map(lambda k, n: k.variable(n), signature.parameters, names))
        exports.append(
            f'__attribute__((export_name("{name}"))) '
            f"{signature.result.variable(f'export_{name}({listed})')} "
            f"{{ return {signature.name}({', '.join(names)}); }}\n"
        )
    return "".join(exports)
