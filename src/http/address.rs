//! Where a request comes from.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::LazyLock;
use std::time::Duration;

use actix_web::{HttpRequest, web};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use ipnet::IpNet;

const FORWARDING_HEADERS: [&str; 3] = ["x-forwarded-for", "x-real-ip", "forwarded"];
const WARN_EVERY: Duration = Duration::from_mins(10);

/// The proxies whose `X-Forwarded-For` is believed.
pub(super) struct TrustedProxies(pub Vec<IpNet>);

/// The address that limits are counted for. An IPv6 client has a whole /64.
pub(super) fn client_address(request: &HttpRequest) -> IpAddr {
    let mut address = peer(request);
    let lines = request.headers().get_all("x-forwarded-for").map(|line| line.to_str().unwrap_or_default());
    let mut hops: Vec<&str> = lines.flat_map(|line| line.split(',')).collect();
    // Each trusted proxy vouches only for the hop before it, so the list is read from its end.
    while is_trusted(request, address)
        && let Some(hop) = hops.pop().map(str::trim).and_then(read_hop)
    {
        address = hop.to_canonical();
    }
    match address {
        IpAddr::V6(_) => IpNet::new_assert(address, 64).network(),
        IpAddr::V4(_) => address,
    }
}

/// Tells the operator of a proxy that `--trusted-proxies` leaves out, behind which all players count as one client.
pub(super) fn warn_of_untrusted_proxy(request: &HttpRequest) {
    static WARNINGS: LazyLock<DefaultDirectRateLimiter> =
        LazyLock::new(|| RateLimiter::direct(Quota::with_period(WARN_EVERY).expect("it is not zero")));
    let is_forwarded = FORWARDING_HEADERS.iter().any(|&name| request.headers().contains_key(name));
    let peer = peer(request);
    if is_forwarded && !is_trusted(request, peer) && WARNINGS.check().is_ok() {
        tracing::warn!(
            %peer,
            "a request was forwarded by an address that is not trusted; if that is your proxy, add it to \
             --trusted-proxies, since all its clients now share one address's rate limits"
        );
    }
}

fn peer(request: &HttpRequest) -> IpAddr {
    request.peer_addr().map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip().to_canonical())
}

fn is_trusted(request: &HttpRequest, address: IpAddr) -> bool {
    let proxies = request.app_data::<web::Data<TrustedProxies>>();
    proxies.is_some_and(|proxies| proxies.0.iter().any(|proxy| proxy.contains(&address)))
}

/// Some proxies add the client's port.
fn read_hop(hop: &str) -> Option<IpAddr> {
    hop.parse().or_else(|_| hop.parse().map(|hop: SocketAddr| hop.ip())).ok()
}
