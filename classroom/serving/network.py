"""The server's port, and the addresses that people open."""

import ipaddress
import re
import socket
import sys
from contextlib import suppress

import ifaddr

# Adapters of containers, virtual machines and VPNs, which no tablet in the room can reach.
VIRTUAL = re.compile(r"^(br-|bridge|docker|u?tun|tap|veth|virbr|vbox|vmnet|wg)|virtual|vpn", re.I)


def listen(host: str, port: int) -> socket.socket:
    """Open the server's socket. Raises OSError if the port is taken or the address is foreign."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()  # tablets are given an IPv4 address
    if sys.platform != "win32":
        return socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=both)
    listener = socket.socket(family)
    if both:
        listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
    listener.bind((host, port))
    return listener


def allow_open_files(count: int) -> None:
    """Raise the limit on open files: macOS starts with 256, and Linux often with 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count), hard))


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_everywhere(host: str) -> bool:
    return host in ("0.0.0.0", "::")


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, the likeliest first."""
    found = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            if isinstance(entry.ip, str):  # IPv6 comes as a tuple
                address = ipaddress.ip_address(entry.ip)
                if not (address.is_loopback or address.is_link_local):
                    found.append((bool(VIRTUAL.search(adapter.nice_name)), entry.ip))
    return [address for _, address in sorted(found, key=lambda pair: pair[0])]
