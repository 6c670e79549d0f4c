"""The names that let viper source run on CPython.

MicroPython's compiler knows `@micropython.viper`, `const` and the pointer types by their
spelling, so it never uses what is defined here. docs/architecture.md lists the rules that keep
viper code meaning the same on every runtime.
"""


class micropython:
    @staticmethod
    def viper(function):
        return function


def const(value):
    return value


ptr8 = ptr16 = ptr32 = object
