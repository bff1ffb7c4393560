"""Which proxies are believed, and whose request they are passing on."""

from ipaddress import IPv6Address, ip_address

from server.settings.config import Config


def is_trusted_proxy(address: str, config: Config) -> bool:
    if not config.trusted_proxies:
        return False
    parsed = ip_address(address.partition("%")[0])
    if isinstance(parsed, IPv6Address):
        parsed = parsed.ipv4_mapped or parsed
    return any(parsed in network for network in config.proxy_networks)


def forwarded_address(x_forwarded_for: list[str], config: Config) -> str | None:
    """For a request that came from a trusted proxy. None if that proxy doesn't say.

    Each proxy adds its own caller at the end, so everything before our proxies' entries may be made up.
    """
    address = None
    for entry in reversed(",".join(x_forwarded_for).split(",")):
        try:
            address = str(ip_address(entry.strip().partition("%")[0]))
        except ValueError:
            break
        if not is_trusted_proxy(address, config):
            break
    return address
