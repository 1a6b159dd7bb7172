"""The `retriever` program: with a command it is `manage.py`, and with none it serves the app."""

import argparse
import ctypes
import os
import signal
import socket
import sys
import webbrowser
from contextlib import suppress

_EPILOG = """commands (each has its own --help):
  equity         each player's share of the pot, counted or sampled
  band_coverage  test the error band on answers that were counted
  simulate       play many hands, and measure the bots and the coach
  review         grade hand histories
  audit          hold the coach's reads of people against real hands
  fit            learn a brain's weights from hand histories
  train          learn the sound player's weights by self-play
  replay         recompute a shared session
  visitors       list the stored histories, with their private links
  backup         copy the database while it is in use
  new_key        make a secret key, in place of one that is lost for good
  prune          delete visitors and clubs that have long been idle

examples:
  retriever --port 8080 --no-browser
  retriever equity AhKh QQ+ --board "Qh 7h 2c"
"""


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "retriever_site.settings"
    arguments = sys.argv[1:]
    if arguments and not arguments[0].startswith("-"):
        manage(["retriever", *arguments])
        return
    options = _parser().parse_args(arguments)
    try:
        _serve(options.host, options.port, open_browser=not options.no_browser)
    except KeyboardInterrupt:
        sys.exit(130)


def manage(arguments: list[str]) -> None:
    from django.core.management import execute_from_command_line

    from retriever_site.start_up import one_line_if_the_database_fails

    with one_line_if_the_database_fails():
        execute_from_command_line(arguments)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="retriever",
        description="Serve Hold'em Retriever, or run one of its commands.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices join")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.error = lambda message: parser.exit(2, f"retriever: {message}\n")  # type: ignore[method-assign]
    return parser


def _serve(host: str, port: int, open_browser: bool) -> None:
    listener = _listen(host, port)  # first, so that a port in use is reported at once
    _stop_cleanly_when_asked()

    import waitress
    from django.conf import settings

    from retriever_site.start_up import one_line_if_the_database_fails, prepare
    from retriever_site.wsgi import application

    prepare()
    _allow_open_files()

    bound, port = listener.getsockname()[:2]
    if bound in ("0.0.0.0", "::"):
        names = ["127.0.0.1", *_network_addresses()]
    else:
        names = [f"[{bound}]" if ":" in host else host]
    settings.ALLOWED_HOSTS += names
    here, *elsewhere = (f"http://{name}:{port}/" for name in names)
    if elsewhere:
        settings.NETWORK_ADDRESS = elsewhere[0].rstrip("/")
    server = waitress.create_server(
        application,
        sockets=[listener],
        threads=12,
        connection_limit=500,  # every open club table holds one or two
        clear_untrusted_proxy_headers=not settings.HTTPS,
    )
    print(f"Hold'em Retriever is at {here} (Ctrl-C stops it)", flush=True)
    for address in elsewhere:
        print(f"Other devices on this network can use {address}", flush=True)
    with one_line_if_the_database_fails():
        # Behind a proxy it is nobody's own computer, and what it prints goes to a log.
        start = "/" if settings.HTTPS else _greet_owner(here.rstrip("/"))
    if open_browser and sys.stdout.isatty():
        webbrowser.open(here.rstrip("/") + start)
    server.run()


def _greet_owner(address: str) -> str:
    """Print the owner's private link, and return the path to open their browser at."""
    from game.data_files import private_links
    from retriever_site.storage import usual_data_dirs

    owner = private_links.owner()
    lines = [f"Your private link, for any browser, is {address}{private_links.path_of(owner)}"]
    if any(each.has_history() for each in private_links.everyone().filter(is_owner=False)):
        command = f"retriever visitors --address {address}"
        lines.append(f"There are other histories here. If one is yours, `{command}` has its link.")
    for other in [] if os.environ.get("RETRIEVER_DATA_DIR") else usual_data_dirs()[1:]:
        lines.append(f"There is another database in {other}. Set RETRIEVER_DATA_DIR to open it.")
    print(*lines, sep="\n", flush=True)
    return private_links.one_time_path_of(owner)


def _stop_cleanly_when_asked() -> None:
    """By default, being killed or having the terminal closed would skip closing the database."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is not signal.SIG_IGN:  # as it is under nohup
            signal.signal(number, _stop)
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_console_event, True)


def _stop(number: int, frame: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # A closing terminal sends two.
    sys.exit(0)


if sys.platform == "win32":

    @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
    def _console_event(event: int) -> bool:
        """When the console closes, Windows ends the process as soon as this returns."""
        from retriever_site.start_up import close_database

        if event not in (signal.CTRL_C_EVENT, signal.CTRL_BREAK_EVENT):
            close_database()
        return False


def _listen(host: str, port: int) -> socket.socket:
    try:
        if ":" in host:  # With IPv4 too, since those are the addresses that people are given.
            return socket.create_server((host, port), family=socket.AF_INET6, dualstack_ipv6=True)
        return socket.create_server((host, port))
    except (OSError, OverflowError, ValueError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0].rstrip(".")
        sys.exit(f"Cannot listen on {host}:{port}: {reason}. Choose another --port or --host.")


def _allow_open_files() -> None:
    """macOS starts a program with 256, which is fewer than the server's connections."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):  # The system's own limit is lower.
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, 1024), most))


def _network_addresses() -> list[str]:
    import psutil

    cards = psutil.net_if_addrs()
    working = [name for name, card in psutil.net_if_stats().items() if card.isup]
    addresses = [each for name in working for each in cards.get(name, ())]
    found = [each.address for each in addresses if each.family == socket.AF_INET]
    usable = [address for address in found if not address.startswith(("127.", "169.254."))]
    return sorted(usable, key=lambda address: not address.startswith("192.168."))  # home Wi-Fi
