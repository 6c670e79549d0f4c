"""Keeps the token for each server in a file that only its owner can read."""

import json
import os
import re
import tempfile
from pathlib import Path

from glowpawn.hardware.desktop import home

from .. import HostError

_FORMAT = 1


def path() -> Path:
    return Path(home()) / "lichess-token.json"


def maker(server: str) -> str:
    """The page that makes a token with the one permission that is needed."""
    return f"{server}/account/oauth/token/create?scopes[]=board:play&description=Glowpawn"


def _stored() -> dict[str, str]:
    try:
        record = json.loads(path().read_text())
        if record["format"] > _FORMAT:
            raise HostError(f"{path()} is from a newer release: update Glowpawn, or delete it")
        return dict(record["tokens"])
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        return {}  # a token is easily made again


def load(server: str) -> str | None:
    return _stored().get(server)


def checked(text: str) -> str:
    if not re.fullmatch(r"\w{1,1024}", text.strip(), re.ASCII):
        raise HostError("that is not a token: a token has only letters, digits and _")
    return text.strip()


def save(server: str, token: str) -> None:
    _write(_stored() | {server: token})


def forget(server: str) -> None:
    _write({name: token for name, token in _stored().items() if name != server})


def _write(tokens: dict[str, str]) -> None:
    record = {"format": _FORMAT, "tokens": tokens}
    handle, draft = tempfile.mkstemp(dir=path().parent)  # private from its first moment
    with open(handle, "w") as file:
        json.dump(record, file)
    os.replace(draft, path())
