from collections.abc import Callable
from typing import Protocol, TypeAlias, TypeVar

_Function = TypeVar("_Function", bound=Callable[..., object])

class micropython:
    @staticmethod
    def viper(function: _Function) -> _Function: ...

def const(value: int, /) -> int: ...

class _Buffer(Protocol):
    def __getitem__(self, index: int, /) -> int: ...
    def __setitem__(self, index: int, value: int, /) -> None: ...

ptr8: TypeAlias = _Buffer
ptr16: TypeAlias = _Buffer
ptr32: TypeAlias = _Buffer
