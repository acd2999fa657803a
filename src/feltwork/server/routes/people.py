"""Routes for coming in and going out, and for one's own password and tokens."""

from __future__ import annotations

import functools
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Request, Response
from pydantic import Field
from sqlalchemy import Connection

from feltwork.server.guards import address_of
from feltwork.server.people import accounts, credentials
from feltwork.server.people.caretaker import renamed
from feltwork.server.people.credentials import Credential
from feltwork.server.people.doorkeeper import bearer_of, csrf_for
from feltwork.server.people.identity import USER, User, folded_name
from feltwork.server.people.passwords import check_password
from feltwork.server.refusals import Refusal
from feltwork.server.routes.asking import Body, Here, Someone, reply
from feltwork.server.site import Site
from feltwork.server.storage.news import Item

router = APIRouter(prefix="/api")

Password = Annotated[str, Field(max_length=1000)]


class Entering(Body):
    token: bool = False
    """Whether to give the login as a token, for a script, in place of a cookie."""


class Naming(Entering):
    name: str = Field(max_length=100)
    password: Password


class NewPassword(Body):
    old: Password
    new: Password


class NewToken(Body):
    name: str = Field(max_length=60)


async def _credential(request: Request, site: Here) -> Credential | None:
    return await site.doorkeeper.credential(request)


Held = Annotated[Credential | None, Depends(_credential)]


async def _account_login(held: Held) -> Credential:
    if held is None:
        raise Refusal("anonymous", "Log in first.")
    if held.user.is_guest:
        raise Refusal("forbidden", "That needs an account. Sign up: your games stay yours.")
    if not held.is_login:
        raise Refusal("forbidden", "A named token cannot do that. Log in with your password.")
    return held


Login = Annotated[Credential, Depends(_account_login)]


@router.get("/me")
async def me(request: Request, site: Here, held: Held) -> Response:
    secret = site.doorkeeper.cookie_of(request)
    response = reply({"user": held and accounts.described(held.user), "csrf": secret and csrf_for(secret)})
    if held and secret and held.used_at < site.uptime.wall() - credentials.NOTED_EVERY:
        # Browsers drop a cookie that is never renewed.
        site.doorkeeper.set_cookie(response, secret)
    return response


@router.post("/guests", status_code=201)
async def come_in(request: Request, site: Here, held: Held, body: Entering | None = None) -> Response:
    """Someone who is in already stays who they are, so a second click loses no games."""
    as_token, now = _wants_token(request, body), site.uptime.wall()
    if held is not None and not as_token and (secret := site.doorkeeper.cookie_of(request)):
        return _welcome(site, held.user, secret, False, 200)
    site.rates.spend("new_guests", address_of(request.scope))

    def admit(connection: Connection) -> tuple[User, str]:
        user = accounts.add_guest(connection, now)
        return user, credentials.add_login(connection, user.id, now)

    return _welcome(site, *await site.database.write(admit), as_token, 201)


@router.post("/accounts", status_code=201)
async def sign_up(body: Naming, request: Request, site: Here, held: Held) -> Response:
    if held is not None and not held.user.is_guest:
        raise Refusal("conflict", "You have an account. Log out first to make another.")
    name, now = accounts.checked_name(body.name), site.uptime.wall()
    check_password(body.password, name)
    site.rates.spend("new_accounts", address_of(request.scope))
    password = await site.passwords.hash(body.password)
    news: list[Item] = []

    def enrol(connection: Connection) -> tuple[User, str]:
        if held is None:
            user = accounts.add(connection, name, password, now)
        else:
            user = accounts.promote_guest(connection, held.user.id, name, password)
            news.extend(renamed(connection, user.id))
        return user, credentials.add_login(connection, user.id, now)

    return _welcome(site, *await site.database.write(enrol, news), _wants_token(request, body), 201)


@router.post("/login")
async def log_in(body: Naming, request: Request, site: Here, held: Held) -> Response:
    site.rates.spend("logins", address_of(request.scope))
    # A name is counted whether or not anyone has it.
    site.rates.spend("password_guesses", counted := ascii(folded_name(body.name.strip())))
    row = await site.database.read(functools.partial(accounts.find, name=body.name))
    if not await site.passwords.fits(body.password, row.password if row else None) or row is None:
        raise Refusal("anonymous", "The name or the password is wrong.")
    site.rates.forgive("password_guesses", counted)
    as_token = _wants_token(request, body)
    replaced = None if as_token else held

    def enter(connection: Connection) -> str:
        accounts.hold_password(connection, row)
        if replaced is not None:
            credentials.end(connection, replaced)
        return credentials.add_login(connection, row.id, site.uptime.wall())

    secret = await site.database.write(enter, [(USER, str(replaced.user.id))] if replaced else [])
    return _welcome(site, accounts.user_of(row), secret, as_token)


@router.post("/logout")
async def log_out(request: Request, site: Here, held: Held) -> Response:
    """Ends the login or the token that it is sent with."""
    if held is not None:
        ending = functools.partial(credentials.end, credential=held)
        await site.database.write(ending, [(USER, str(held.user.id))])
    response = reply({"user": None, "csrf": None})
    if bearer_of(request) is None:
        site.doorkeeper.set_cookie(response, None)
    return response


@router.post("/password")
async def change_password(body: NewPassword, request: Request, site: Here, login: Login) -> Response:
    """Every login ends, and the reply brings a new one."""
    user = login.user
    check_password(body.new, user.name)
    site.rates.spend("logins", user.id)
    row = await site.database.read(functools.partial(accounts.named, name=user.name))
    if not await site.passwords.fits(body.old, row.password):
        raise Refusal("forbidden", "That is not your present password.")
    password = await site.passwords.hash(body.new)

    def change(connection: Connection) -> str:
        accounts.hold_password(connection, row)
        accounts.set_password(connection, row, password, is_reset=False)
        return credentials.add_login(connection, user.id, site.uptime.wall())

    secret = await site.database.write(change, [(USER, str(user.id))])
    return _welcome(site, user, secret, _wants_token(request, None))


@router.get("/tokens")
async def list_tokens(site: Here, user: Someone) -> Response:
    return reply({"tokens": await site.database.read(functools.partial(credentials.tokens_of, user=user.id))})


@router.post("/tokens", status_code=201)
async def make_token(body: NewToken, site: Here, login: Login) -> Response:
    add = functools.partial(credentials.add_token, credential=login, name=body.name, now=site.uptime.wall())
    number, secret = await site.database.write(add)
    return reply({"id": number, "name": body.name.strip(), "token": secret}, 201)


@router.delete("/tokens/{token_id}")
async def revoke_token(token_id: Annotated[int, Path(ge=0, lt=2**31)], site: Here, login: Login) -> Response:
    revoke = functools.partial(credentials.revoke_token, user=login.user.id, token=token_id)
    await site.database.write(revoke, [(USER, str(login.user.id))])
    return reply({})


def _wants_token(request: Request, body: Entering | None) -> bool:
    return bearer_of(request) is not None or (body is not None and body.token)


def _welcome(site: Site, user: User, secret: str, as_token: bool, status: int = 200) -> Response:
    if as_token:
        return reply({"user": accounts.described(user), "token": secret}, status)
    response = reply({"user": accounts.described(user), "csrf": csrf_for(secret)}, status)
    site.doorkeeper.set_cookie(response, secret)
    return response
