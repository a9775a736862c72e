"""The server's addresses. A read changes nothing; every write is a POST, and answers in JSON."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError, validate_call
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from simkit.errors import InputError, SimkitError
from simkit.web.listing import listing
from simkit.web.session import Session
from simkit.web.studying import studies

STATIC = Path(__file__).with_name("static")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_MOST_BYTES, _MOST_SHEET_BYTES = 1 << 20, 20 << 20
# A report in the folder might be anyone's, so it may run no script and fetch nothing.
_REPORT_POLICY = (
    "sandbox allow-same-origin; default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)

Number = Annotated[float, Field(allow_inf_nan=False)]
Value = bool | int | Number | str | list[str] | None
Command = Callable[..., Awaitable[Any]]


def make_app(session: Session) -> Starlette:
    files = {
        f"/{file.relative_to(STATIC).as_posix()}": file for file in STATIC.rglob("*") if file.suffix in _TYPES
    }
    files["/"] = files["/index.html"]
    checked = validate_call(config={"strict": True})
    commands = {name: checked(each) for name, each in _commands(session).items()}

    async def static(request: Request) -> Response:
        if not (file := files.get(f"/{request.path_params['name']}")):
            return PlainTextResponse("There is no such page in the studio.", 404)
        return FileResponse(file, media_type=_TYPES[file.suffix])

    async def events(request: Request) -> Response:
        return StreamingResponse(
            session.news.stream(request.query_params.get("tab", "")), media_type="text/event-stream"
        )

    async def report(request: Request) -> Response:
        name = f"{request.query_params.get('folder', '.')}/report.html"
        if not (session.folder.holds(name) and (file := session.folder.inside(name)).is_file()):
            return PlainTextResponse("There is no such report in the studio's folder.", 404)
        return FileResponse(file, media_type="text/html", headers={"content-security-policy": _REPORT_POLICY})

    async def sheet(request: Request) -> Any:
        name, selectors = (request.query_params.get(key, "") for key in ("name", "selectors"))
        await session.use_sheet(name, await _body(request, _MOST_SHEET_BYTES), selectors)

    async def command(request: Request) -> Any:
        if not (chosen := commands.get(request.path_params["name"])):
            raise InputError("The studio has no such command.")
        try:
            arguments = json.loads(await _body(request, _MOST_BYTES) or b"{}")
            json.dumps(arguments, ensure_ascii=False).encode()  # half of a surrogate pair could not be stored
            arguments = dict(arguments)
        except (ValueError, TypeError, RecursionError):
            raise InputError("The request is not a JSON object.") from None
        return await chosen(**arguments)

    def answering(handler: Command) -> Command:
        async def endpoint(request: Request) -> Response:
            if request.headers.get("x-studio-tab", session.news.tab) != session.news.tab:
                return _json({"fault": "The studio is open in another tab."}, 409)
            try:
                answer = await handler(request)
            except SimkitError as fault:
                return _json({"fault": str(fault)}, 422)
            except ValidationError as fault:
                first = fault.errors()[0]
                return _json({"fault": f"{'.'.join(map(str, first['loc']))}: {first['msg']}."}, 422)
            return _json({"answer": answer, "project": session.news.latest["project"]})

        return endpoint

    return Starlette(
        routes=[
            Route("/events", events),
            Route("/report", report),
            Route("/api/sheet", answering(sheet), methods=["POST"]),
            Route("/api/{name}", answering(command), methods=["POST"]),
            Route("/{name:path}", static),
        ]
    )


def _commands(session: Session) -> dict[str, Command]:
    """Their annotations are checked against each request."""
    tuning, playing, studying = session.tuning, session.playing, session.studying

    async def library() -> Any:
        return await session.library()

    async def folder() -> Any:
        found = await asyncio.to_thread(listing, session.folder)
        return {"name": session.folder.root.name, "studies": studies(), **found}

    async def theme(theme: Literal["system", "light", "dark"]) -> None:
        session.prefer(theme=theme)

    async def choose(source: str) -> None:
        session.open(source)

    async def edit(changes: dict[str, Value], gesture: str = "", dropping: str | None = None) -> None:
        await tuning.edit(changes, gesture, dropping)

    async def go(way: Literal["undo", "redo", "reset"]) -> None:
        await tuning.go(way)

    async def pin(which: Literal["current", "original", "none"]) -> None:
        tuning.pin(which)

    async def save(name: str, replace: bool = False) -> Any:
        return await session.save(name, replace)

    async def deal(seat: int, strategies: list[str]) -> Any:
        return await playing.deal(seat, strategies)

    async def play(
        action: Literal["look", "move", "undo", "again"], move: str = "", position: str = ""
    ) -> Any:
        return await playing.act(action, move=move, position=position)

    async def hint() -> Any:
        return await playing.hint()

    async def leave() -> None:
        playing.leave()

    async def watch(
        game: int | str, stored: str | None = None, seat: int | None = None, step: int | None = None
    ) -> Any:
        return await session.watch(stored, game=game, seat=seat, step=step)

    async def study(name: str, entrants: list[str], options: dict[str, Value], settings: list[str]) -> None:
        studying.start(name, entrants, options, settings)

    async def cancel() -> None:
        await studying.cancel()

    async def report(folder: str) -> None:
        await session.write_report(folder)

    starting: list[Command] = [library, folder, theme, choose]
    changing: list[Command] = [edit, go, pin, save]
    at_the_table: list[Command] = [deal, play, hint, leave, watch]
    return {each.__name__: each for each in (*starting, *changing, *at_the_table, study, cancel, report)}


async def _body(request: Request, most: int) -> bytes:
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > most:
            raise InputError(f"That is too large; the limit is {most >> 20} MB.")
    return bytes(body)


def _json(content: Any, status: int = 200) -> Response:
    return Response(json.dumps(content), status, media_type="application/json")
