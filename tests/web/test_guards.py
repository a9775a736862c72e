"""Each guard, on a server of its own. Each test also shows that the proper request is answered."""

import json
import queue
from urllib.parse import quote

import psutil
import pytest

import simkit
from simkit.web.projects import Shelf
from tests.web.serving import Client, studio_in

SECRET = "kept outside the folder"
THEME = json.dumps({"theme": "dark"}).encode()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "outside").mkdir()
    for name in ("report.html", "game.py", "scenario.toml", "cards.csv"):
        (tmp_path / "outside" / name).write_text(SECRET)
    (inside := tmp_path / "inside").mkdir()
    (inside / "link").symlink_to(tmp_path / "outside")
    return inside


@pytest.fixture
def stranger(folder):
    with studio_in(folder) as running:
        yield Client(running.address)


@pytest.fixture
def client(stranger):
    return stranger.enter()


def test_it_listens_on_the_loopback_address_alone(client):
    listening = [each.laddr for each in psutil.Process().net_connections() if each.status == "LISTEN"]
    assert [address.ip for address in listening if address.port == client.port] == ["127.0.0.1"]


def test_the_token_is_exchanged_for_a_cookie_that_no_script_or_other_site_gets(stranger):
    reply = stranger.send(stranger.entrance)
    assert (reply.status, reply.headers["location"]) == (303, "/")
    cookie, *flags = reply.headers["set-cookie"].split("; ")
    assert {"httponly", "samesite=strict"} <= set(map(str.lower, flags))
    assert stranger.entrance.partition("=")[2] not in cookie
    assert stranger.send("/", Cookie=cookie).status == 200


@pytest.mark.parametrize("path", ["/", "/?token=", "/?token=wrong", "/scripts/main.js", "/events", "/report"])
def test_nothing_is_served_without_the_cookie(stranger, path):
    reply = stranger.send(path)
    assert reply.status == 401
    assert "set-cookie" not in reply.headers


def test_nothing_is_changed_without_the_right_cookie(client):
    name = client.usual["Cookie"].partition("=")[0]
    for cookie in (None, f"{name}=", f"{name}=wrong"):
        assert client.send("/api/theme", THEME, Cookie=cookie).status == 401
        assert client.send(f"/api/theme{client.entrance[1:]}", THEME, Cookie=cookie).status == 401
    assert client.send("/api/theme", THEME).status == 200


def test_one_studios_token_and_cookie_do_not_open_another(client, tmp_path):
    with studio_in(tmp_path) as running:
        other = Client(running.address)
        assert other.send(client.entrance).status == 401
        cookie = client.usual["Cookie"].replace(str(client.port), str(other.port), 1)
        assert other.send("/", Cookie=cookie).status == 401


def test_the_token_on_a_browsers_command_line_works_once(folder, monkeypatch):
    opened = queue.SimpleQueue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.chdir(folder)
    with simkit.studio(wait=False) as running:
        browser, printed = Client(opened.get(timeout=10)), Client(running.address)
        assert [browser.send(browser.entrance).status for _ in range(2)] == [303, 401]
        assert [printed.send(printed.entrance).status for _ in range(2)] == [303, 303]


@pytest.mark.parametrize("host", ["other.invalid:{}", "127.0.0.1.other.invalid:{}", "127.0.0.1", ""])
def test_another_host_header_is_refused_even_with_the_token_and_cookie(client, host):
    host = host.format(client.port)
    assert client.send("/", Host=host).status == 403
    assert client.send(client.entrance, Host=host).status == 403
    assert client.send("/api/theme", THEME, Host=host, Origin=f"http://{host}").status == 403
    assert client.send("/", Host=f"localhost:{client.port}").status == 200


@pytest.mark.parametrize("origin", [None, "null", "http://other.invalid", "http://127.0.0.1"])
def test_a_write_from_another_origin_is_refused(client, folder, origin):
    for path in ("/api/theme", "/api/sheet?name=cards.csv"):
        for method in ("POST", "PUT", "DELETE"):
            assert client.send(path, THEME, method, Origin=origin).status == 403
    assert not (folder / "cards.csv").exists()
    assert client.send("/api/theme", THEME).status == 200


def test_a_read_gives_no_command(client):
    assert client.send("/api/theme?theme=dark").status == 404


def test_a_page_on_another_port_cannot_read_or_take_over(client):
    for path in ("/", "/events?tab=other"):
        assert client.send(path, Sec_Fetch_Site="same-site").status == 403
    assert client.send("/", Sec_Fetch_Site="same-origin").status == 200


def test_every_reply_has_the_content_security_policy(client):
    replies = [client.send("/"), client.send("/none"), client.send("/", Cookie=None), client.post("folder")]
    for reply in replies:
        policy = dict(part.split(" ", 1) for part in reply.headers["content-security-policy"].split("; "))
        assert policy.pop("require-trusted-types-for") == "'script'"
        assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
        assert set(policy.values()) == {"'none'", "'self'"}
        assert reply.headers["x-content-type-options"] == "nosniff"


def test_a_report_may_run_no_script(client, folder):
    (folder / "report.html").write_text("<script>1</script>")
    reply = client.send("/report?folder=.")
    assert reply.text == "<script>1</script>"
    assert reply.headers["content-security-policy"].startswith(
        "sandbox allow-same-origin; default-src 'none'"
    )
    assert "script" not in reply.headers["content-security-policy"]


def test_no_file_outside_the_folder_is_served(client, folder):
    outside = folder.parent / "outside"
    (folder / "report.html").symlink_to(outside / "report.html")
    places = ("../outside", "link", str(outside), ".", "\0")
    paths = ["/../routes.py", "/%2e%2e/routes.py", "/link/report.html", f"/{outside}/report.html"]
    for path in paths + [f"/report?folder={quote(place)}" for place in places]:
        reply = client.send(path)
        assert (reply.status, SECRET in reply.text) == (404, False), path
    assert client.send("/scripts/main.js").status == 200


def test_no_file_outside_the_folder_is_listed(client, folder):
    for place in (folder, folder.parent / "outside"):
        (place / "mine.toml").write_text('game = "pig"')
    (folder / "linked.toml").symlink_to(folder.parent / "outside/mine.toml")
    assert client.answer("folder")["files"] == [{"file": "mine.toml", "kind": "scenario"}]


@pytest.mark.parametrize("way_out", ["../outside", "link", "{parent}/outside"])
def test_no_command_can_name_a_file_outside_the_folder(client, folder, way_out):
    out = way_out.format(parent=folder.parent)
    client.answer("choose", source="pig")
    study = {"name": "sweep", "entrants": [], "options": {}, "settings": []}
    commands = [
        ("choose", {"source": f"{out}/game.py"}),
        ("edit", {"changes": {"decks": [f"{out}/cards.csv#sheet=1"]}}),
        ("edit", {"changes": {"strategies": f"basic+{out}/game.py"}}),
        ("edit", {"changes": {"strategies": f"learned:file={quote(out, safe='')}%2Fcards.csv"}}),
        ("deal", {"seat": 1, "strategies": ["basic", f"{out}/game.py"]}),
        ("watch", {"game": 0, "stored": out}),
        ("report", {"folder": out}),
        ("study", study | {"options": {"vary": [f"strategies=basic,{out}/game.py"]}}),
        ("study", study | {"settings": [f"decks={out}/cards.csv"]}),
        ("study", study | {"name": "compare", "entrants": ["current", f"{out}/scenario.toml"]}),
    ]
    for command, arguments in commands:
        assert "is outside the folder" in client.refusal(command, **arguments), arguments
    assert "has no option `out`" in client.refusal("study", **study | {"options": {"out": "elsewhere"}})


@pytest.mark.parametrize("key", ["game", "extends"])
def test_an_edit_cannot_swap_the_game(client, key):
    assert "cannot be changed from the studio" in client.refusal("edit", changes={key: "cards.txt"})


@pytest.mark.parametrize(
    "name", ["game.py", "game.PY", "scenario.toml", "cards.csv.py", "a.pth", "a.npz", ""]
)
def test_code_cannot_be_uploaded(client, folder, name):
    reply = client.send(f"/api/sheet?name={name}", b"GAME = 1")
    assert reply.status == 422
    assert "only a card sheet" in reply.json["fault"]
    assert [file.name for file in folder.iterdir()] == ["link"]


def test_a_sheet_is_never_run_as_code(client, folder):
    (folder / "cards.txt").write_text("open('ran', 'w')")
    assert "is not a scenario" in client.refusal("choose", source="cards.txt")
    client.answer("choose", source="pig")
    assert client.refusal("edit", changes={"strategies": "./cards.txt"})
    assert not (folder / "ran").exists()


@pytest.mark.parametrize(
    "body", [b"[1]", b"{", b"\xff", b'{"theme": 1}', b'{"other": 1}', b'{"a": "\\ud800"}']
)
def test_a_malformed_request_gets_a_message(client, body):
    reply = client.send("/api/theme", body)
    assert reply.status == 422
    assert reply.json["fault"]


def test_a_request_that_is_too_large_is_refused(client):
    assert "too large" in client.refusal("choose", source="x" * (1 << 20))


def test_it_writes_only_in_the_folder_and_the_cache(folder, tmp_path, monkeypatch):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    for name in ("HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(elsewhere))
    monkeypatch.delenv("MPLCONFIGDIR", raising=False)
    (folder / "taken.toml").symlink_to(tmp_path / "outside/scenario.toml")
    run = simkit.run("pig", games=20, out=folder / "stored")
    with studio_in(folder, "tough-luck", games=20) as running:
        client = Client(running.address).enter()
        deck = b"card,count\n" + b"".join(b"%d,9\n" % value for value in range(2, 13))
        assert client.send(f"/api/sheet?name={quote('../outside/new.csv')}", deck).status == 200
        saved = client.answer("save", name="../outside/saved")["files"]
        client.answer("save", name="taken", replace=True)
        client.answer("report", folder="stored")
        (folder / "runs").symlink_to(tmp_path / "outside")
        assert "is outside" in client.refusal("study", name="run", entrants=[], options={}, settings=[])
    assert all((folder / name).is_file() for name in ("new.csv", *saved, run.folder / "report.html"))
    assert [file.read_text() for file in (tmp_path / "outside").iterdir()] == [SECRET] * 4
    assert list(elsewhere.iterdir()) == []


def test_a_player_is_sent_no_hidden_card_and_not_the_seed(folder):
    with studio_in(folder, "tough-luck", games=20) as running:
        reply = Client(running.address).enter().post("deal", seat=1, strategies=["basic"] * 4)
        seed = Shelf(folder.resolve()).project("tough-luck").deal.seed
    match, shown = simkit.Match("tough-luck", seed=seed), reply.json["answer"]
    while match.to_move != 1:
        match.step()
    assert str(seed) not in reply.text
    assert [line for step in shown["log"] for line in step["lines"]] == match.log(1)
    for sent, real in zip(shown["table"]["seats"], match.view(None)["seats"], strict=True):
        unseen = {zone: {"size": len(real[zone]), "known": [], "lacks": []} for zone in ("hand", "face_down")}
        assert sent["hand"] == (real if sent["seat"] == 1 else unseen)["hand"]
        assert sent["face_down"] == unseen["face_down"]
        assert [name for name, held in sent.items() if isinstance(held, list) and name != "hand"] == [
            "face_up"
        ]
