"""Downloads by way of requests, which takes proxies and certificates from the environment."""

from collections.abc import Generator, Iterator
from http import HTTPStatus
from urllib.parse import urljoin, urlsplit

import requests
from requests.auth import AuthBase
from requests.utils import get_auth_from_url

from alongside import __version__
from alongside.model.pack import PackError
from alongside.redaction import without_credentials

_CHUNK_BYTES = 2**16
_DENIED = HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN


class _Bearer(AuthBase):
    """Unlike a plain header, this is not displaced by an entry in `.netrc`."""

    def __init__(self, token: str) -> None:
        self._token = token

    def __call__(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._token}"
        return request


class _Session(requests.Session):
    def rebuild_auth(
        self, prepared_request: requests.PreparedRequest, response: requests.Response
    ) -> None:
        """After a redirect, given credentials stay with their server. `.netrc` replaces none."""
        if self.auth is None:
            super().rebuild_auth(prepared_request, response)
        elif self.should_strip_auth(response.url, prepared_request.url or ""):
            prepared_request.headers.pop("Authorization", None)


def download(address: str, name: str, timeout: float, token: str | None) -> Generator[bytes]:
    """Yield the bytes at `address`. A `PackError` shows `name`, as the address may hold secrets."""

    def keep_encrypted(response: requests.Response, **_: object) -> None:
        if response.is_redirect and urlsplit(response.url).scheme == "https":
            target = urljoin(response.url, response.headers["Location"])
            if urlsplit(target).scheme != "https":
                raise PackError(f"cannot fetch {name}: it redirects to an unencrypted address")

    try:
        with (
            _session(address, token) as session,
            session.get(
                address,
                headers={"User-Agent": f"alongside/{__version__}", "Cache-Control": "no-cache"},
                hooks={"response": keep_encrypted},
                timeout=timeout,
                stream=True,
            ) as response,
        ):
            if not response.ok:
                raise PackError(f"cannot fetch {name}: {_refusal(response, token)}")
            yield from response.iter_content(_CHUNK_BYTES)
    except (requests.RequestException, ValueError) as error:
        raise PackError(f"cannot fetch {name}: {_cause(error, timeout)}") from error


def _session(address: str, token: str | None) -> _Session:
    """Return a session that sends the token, or else the address's password, or else `.netrc`'s."""
    session, login = _Session(), get_auth_from_url(address)
    session.auth = _Bearer(token) if token else login if any(login) else None
    return session


def _refusal(response: requests.Response, token: str | None) -> str:
    answer = f"the server answered {response.status_code} {response.reason}"
    if response.status_code in _DENIED and token is not None:
        return f"{answer}; check the name, and that HF_TOKEN holds a token that may read it"
    if response.status_code in _DENIED:
        return f"{answer}; a user name and password can go in ~/.netrc"
    return answer


def _cause(error: Exception, timeout: float) -> str:
    """Return the reason for a failure, without the address that requests' messages repeat."""
    causes = list(_causes(error))
    reason = type(error).__name__
    for cause in causes:
        if isinstance(cause, OSError) and not isinstance(cause, requests.RequestException):
            reason = cause.strerror or str(cause)
    if any(isinstance(cause, TimeoutError) for cause in causes):
        reason = f"timed out after {timeout:g} s of silence (see --timeout)"
    match error:
        case requests.exceptions.ProxyError():
            return f"the proxy could not be used: {reason}"
        case requests.exceptions.SSLError():
            return f"{reason}; for your company's own certificates, set REQUESTS_CA_BUNDLE"
        case requests.exceptions.ChunkedEncodingError():
            return "the connection was cut before the end"
        case requests.exceptions.InvalidSchema():  # As for a SOCKS proxy without PySocks.
            return without_credentials(str(error))
    return reason


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
