"""The URLs that hosts give, and mail through a real SMTP server with each kind of TLS."""

import ssl
import subprocess
import traceback
from pathlib import Path

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import send_mail

from config import stores
from config.addresses import mail_settings, with_login_escaped
from tests.fights.community.notices.standins import MailServer

PASSWORD = "p#ss/w?rd@[1]: 100%"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("tls") / "loopback.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=loopback -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", path, "-out", path], check=True, capture_output=True)
    return path


@pytest.fixture(params=["smtp+tls", "smtps", "smtp+ssl"])
def mail_server(request, certificate, settings):
    """It takes letters only with the password, and only over TLS. The site is set up by its URL."""
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate)

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == (b"host@example.org", PASSWORD.encode()), handled=False)

    from_the_start = {"ssl_context": tls, "auth_require_tls": False}  # aiosmtpd counts only STARTTLS as TLS
    how = from_the_start if request.param == "smtp+ssl" else {"tls_context": tls, "require_starttls": True}
    server = MailServer(authenticator=check, auth_required=True, **how)
    for name, value in mail_settings(f"{request.param}://host@example.org:{PASSWORD}@127.0.0.1:{server.port}").items():
        setattr(settings, name, value)
    yield server
    server.stop()


@pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
def test_a_letter_goes_over_tls_but_only_to_a_server_that_is_trusted(mail_server, certificate, monkeypatch):
    with pytest.raises(ssl.SSLCertVerificationError):
        send_mail("Your turn", "", None, ["ben@example.org"])
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    send_mail("Your turn", "", None, ["ben@example.org"])
    assert [each.letter["Subject"] for each in mail_server.received] == ["Your turn"]


@pytest.mark.parametrize("scheme", ["smtps", "smtp+tls", "smtp+ssl"])
@pytest.mark.parametrize(("port", "kind"), [(465, "EMAIL_USE_SSL"), (587, "EMAIL_USE_TLS")])
def test_a_usual_port_settles_the_kind_of_tls(scheme, port, kind):
    config = mail_settings(f"{scheme}://name:secret@mail.example.org:{port}")
    assert {"EMAIL_USE_SSL", "EMAIL_USE_TLS"} & set(config) == {kind}


@pytest.mark.parametrize(
    ("typed", "meant"), [(PASSWORD, PASSWORD), ("12/ab", "12/ab"), ("a%23b%2F", "a#b/"), ("a+b", "a+b")]
)
def test_a_password_may_be_pasted_or_escaped(typed, meant):
    assert mail_settings(f" smtp://name:{typed}@mail.example.org:25/\n")["EMAIL_HOST_PASSWORD"] == meant
    database = stores.database(with_login_escaped(f"postgresql://name:{typed}@db:5432/riposte"), Path())
    assert (database["PASSWORD"], database["HOST"]) == (meant, "db")


@pytest.mark.parametrize("url", ["postgresql://db:5432/riposte?user=name@server", "unix:///run/a@b.sock"])
def test_an_at_sign_elsewhere_is_left_alone(url):
    assert with_login_escaped(url) == url


@pytest.mark.parametrize("url", ["smtp://name:hush", "hush:hush@mail.example.org", "smtp://name:hush@", "hush"])
def test_a_mail_url_that_will_not_do_is_refused_without_being_quoted(url):
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL must look like") as refusal:
        mail_settings(url)
    assert "hush" not in "".join(traceback.format_exception(refusal.value))
