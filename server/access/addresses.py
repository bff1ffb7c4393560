"""Addresses: the one to invite friends to, and the one that limits count a client under."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ifaddr

from server.settings.config import Config

# The hosts that mean "every address", and the versions of IP that each one listens on.
_EVERYWHERE = {"": (4, 6), "0.0.0.0": (4,), "::": (6,)}


def _parsed(address: str) -> IPv4Address | IPv6Address:
    parsed = ip_address(address.partition("%")[0])
    return (parsed.ipv4_mapped or parsed) if isinstance(parsed, IPv6Address) else parsed


def _shareable(address: IPv4Address | IPv6Address) -> bool:
    return not address.is_loopback and not address.is_link_local


def network_of(address: str) -> str:
    """What the limits count as one address. Providers give a household a whole IPv6 /56 to choose from."""
    parsed = _parsed(address)
    return str(ip_network((parsed, 56), strict=False) if parsed.version == 6 else parsed)


def site_of(network: str) -> str | None:
    """The /48 around an IPv6 network from `network_of`. It may hold many households, or be one person's."""
    return str(ip_network(network).supernet(new_prefix=48)) if network.endswith("/56") else None


def own_address(config: Config) -> str:
    """The best guess at how others reach this machine."""
    if config.host not in _EVERYWHERE:
        return config.host
    own = [
        _parsed(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
    usable = [
        address for address in own if _shareable(address) and address.version in _EVERYWHERE[config.host]
    ]
    best = min(usable, key=lambda address: (address.version, not address.is_global), default=None)
    return str(best) if best else socket.gethostname()


def invitation(config: Config, user: str, own: str, port: int, reached: str | None = None) -> str:
    # Whoever plays on the server's own machine reached it at an address that is no use to their friends.
    host = config.public_host or (str(_parsed(reached)) if reached and _shareable(_parsed(reached)) else own)
    port = config.public_port or port
    return f"ssh {'' if port == 22 else f'-p {port} '}{user}@{host}"
