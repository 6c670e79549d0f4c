"""The two stops of a browser that signs in to Lichess: on its way there, and on its way back."""

from aiohttp import web

from .hub import Hub

# Lichess sees this address, so it is without the page's secret.
RETURN = "/signed-in"
_COOKIE = "glowpawn-sign-in"
_PATIENCE_S = 900


def routes(hub: Hub, secret: str) -> list[web.RouteDef]:
    async def leave(request: web.Request) -> web.Response:
        attempt = hub.online.begin_sign_in(f"http://{request.host}{RETURN}")
        response = _redirect(attempt.address)
        response.set_cookie(
            _COOKIE, attempt.ticket, max_age=_PATIENCE_S, path=RETURN, httponly=True, samesite="Lax"
        )
        return response

    async def come_back(request: web.Request) -> web.Response:
        """Only the browser that set out is told the page's address again."""
        state, code = request.query.get("state", ""), request.query.get("code", "")
        if not await hub.online.finish_sign_in(state, request.cookies.get(_COOKIE, ""), code):
            raise web.HTTPForbidden(text="This sign-in has run out. Begin it again from the page.")
        return _redirect(f"/{secret}/#lichess")

    return [web.get("/{secret}/sign-in", leave), web.get(RETURN, come_back)]


def _redirect(address: str) -> web.Response:
    headers = {"Location": address, "Referrer-Policy": "no-referrer", "Cache-Control": "no-store"}
    return web.Response(status=302, headers=headers)
