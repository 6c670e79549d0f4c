"""Lichess from the page, against the stand-in."""

import re

from playwright.sync_api import expect

from glowpawn_host.lichess import tokens
from lab.servers.lichess import TOKEN
from visitor import MARKUP


def connect(you, server):
    tokens.save(server.url, TOKEN)
    you.tab("Lichess")
    you.press("Connect to Lichess")
    you.sees("#lobby-news", "Connected as Alice")


def wait_for(you, condition):
    while not condition():
        you.page.wait_for_timeout(20)


def test_signing_in_is_one_click_and_the_token_never_reaches_the_page(anyone, lichess, home):
    (server, _), heard, secret = lichess, [], anyone.page.url.split("/")[3]
    anyone.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda f: heard.append(f))
    )
    anyone.page.on("response", lambda answer: heard.append(answer.url + str(answer.headers)))
    anyone.page.on(
        "request",
        lambda asked: server.url in asked.url and sent.append(asked.url + str(asked.headers)),
    )
    server.authority.agrees, sent = False, []
    anyone.tab("Lichess")
    anyone.tab("Sign in with Lichess")
    anyone.sees("#lobby-news", "cancelled at Lichess")
    server.authority.agrees = True
    anyone.tab("Sign in with Lichess")
    anyone.sees("#lobby-news", "Connected as Alice")
    token = tokens.load(server.url)
    assert token in server.authority.tokens and token not in "".join(heard)
    assert sent and secret not in "".join(sent)
    assert [path for path in home.glob("*.*") if token.encode() in path.read_bytes()] == [
        tokens.path()
    ]
    anyone.press("Sign out")
    expect(anyone("#sign-in")).to_be_visible()
    assert token not in server.authority.tokens and not tokens.load(server.url)


def test_a_game_with_a_deadline_a_premove_chat_offers_and_a_rematch(anyone, lichess):
    server, call = lichess
    connect(anyone, server)
    anyone.press("Find a game")
    anyone.sees("#offers", "Waiting for an opponent")
    wait_for(anyone, lambda: server.seeks)
    call(server.start, 0, (600, 5), {"id": "bob", "name": MARKUP})
    anyone.sees("#far .name", MARKUP)
    anyone.sees("#task", "Move within")
    anyone.sees("#online-news", re.compile(r"You have \d+ s for the first move"))
    anyone.move("e2e4")
    anyone.has_played("e4")
    anyone.move("e4d5")
    expect(anyone("#board .premove")).to_have_count(2)
    wait_for(anyone, lambda: server.game.moves)
    call(server.play, "d7d5")
    wait_for(anyone, lambda: server.game.moves[2:] == ["e4d5"])
    anyone.drag("f1a6")
    call(server.play, "b7b5")  # which spoils that premove
    anyone.has_played("e4", "d5", "exd5", "b5")
    expect(anyone("#board .premove")).to_have_count(0)
    expect(anyone("#opening")).to_be_empty()
    call(server.chat, MARKUP)
    anyone.page.get_by_label("Write to your opponent").fill("hello")
    anyone.button("Send").dblclick()
    anyone.sees("#talk", "Alice: hello")
    anyone.reload()
    expect(anyone("#talk p")).to_have_text(["Bob: " + MARKUP, "Alice: hello"])
    anyone.tab("Analyse")
    anyone.sees("#toast", "Fair play")
    expect(anyone("#board .man")).to_have_count(0)
    assert "KQkq" not in anyone.page.content()
    anyone.tab("Play")
    call(server.offer, "takeback", 1)
    anyone.button("Agree").dblclick()
    anyone.has_played("e4", "d5", "exd5")
    assert not server.game.extras
    call(server.offer, "draw", 1)
    anyone.sees("#question", "proposes a draw")
    anyone.press("Agree")
    anyone.sees("#ending", re.compile(r"Draw\s+By agreement"))
    anyone.use(anyone("#ending .main"))
    anyone.sees("#step", "Waiting for bob")
    assert anyone("main img").count() == 0


def test_what_goes_wrong_is_shown_and_a_move_that_is_not_sent_does_not_look_played(visit, lichess):
    you, (server, call) = visit(), lichess
    connect(you, server)
    you.page.get_by_role("radio", name="AI").check()
    you.button("Find a game").dblclick()
    you.sees("#far .name", "Lichess AI")
    move = f"/api/board/game/{server.game.name}/move/e2e4"
    server.outages[move] = 503
    you.move("e2e4")
    you.sees("#online-news", "Lichess has a fault (503)")
    expect(you("#moves .unsent, #board .unsent")).to_have_count(2)
    server.outages[move] = 400
    you.sees("#toast", "Lichess refused")
    you.finds("e2", "P")
    you.press("Offer a draw")
    you.sees("#toast", "no draw offer yet")
    server.authority.tokens.clear()
    call(server.drop_streams)
    you.sees("#online-news", "does not accept the token")
    server.outages.clear()
    you.tab("Lichess")
    you.tab("Sign in with Lichess")
    you.sees("#lobby-news", "Playing Lichess AI")
    you.press("Disconnect")
    you.sees("#lobby-news", "no move is sent")
    you.press("Connect to Lichess", "Close", "Abort")
    expect(you("body.online")).to_have_count(0)
    you.tab("Settings")
    call(server.challenge)
    you.press("Accept")
    you.sees("#far .name", "Bob")
    assert len(server.games) == 2
