//! Where a request comes from.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use actix_web::{HttpRequest, web};
use ipnet::IpNet;

/// The proxies whose `X-Forwarded-For` is believed.
pub(super) struct TrustedProxies(pub Vec<IpNet>);

/// The address that limits are counted for. An IPv6 client has a whole /64.
pub(super) fn client_address(request: &HttpRequest) -> IpAddr {
    let trusted = request.app_data::<web::Data<TrustedProxies>>().map_or(&[][..], |proxies| &proxies.0);
    let mut address = request.peer_addr().map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip().to_canonical());
    let lines = request.headers().get_all("x-forwarded-for").map(|line| line.to_str().unwrap_or_default());
    let mut hops: Vec<&str> = lines.flat_map(|line| line.split(',')).collect();
    // Each trusted proxy vouches only for the hop before it, so the list is read from its end.
    while trusted.iter().any(|proxy| proxy.contains(&address))
        && let Some(hop) = hops.pop().map(str::trim).and_then(read_hop)
    {
        address = hop.to_canonical();
    }
    match address {
        IpAddr::V6(_) => IpNet::new_assert(address, 64).network(),
        IpAddr::V4(_) => address,
    }
}

/// Some proxies add the client's port.
fn read_hop(hop: &str) -> Option<IpAddr> {
    hop.parse().or_else(|_| hop.parse().map(|hop: SocketAddr| hop.ip())).ok()
}
