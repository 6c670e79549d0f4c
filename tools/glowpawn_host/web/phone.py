"""The page's addresses on the local network, and the QR codes that take a phone to them."""

from contextlib import suppress

import ifaddr
import segno

from ..link.mirror import Message


def addresses(loopback: str) -> list[str]:
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    ours = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    return [loopback.replace("127.0.0.1", ip) for ip in ours]


def invitation(address: str) -> Message:
    return {"address": address, "rows": [list(row) for row in segno.make_qr(address).matrix]}


def print_code(address: str) -> None:
    with suppress(UnicodeEncodeError):  # The page shows it too.
        segno.make_qr(address).terminal(compact=True)
