//! Where pushes and letters go, and what this server offers.

use actix_web::http::header;
use actix_web::web::{Data, Json, Path, Payload};
use actix_web::{HttpRequest, HttpResponse, delete, get, post};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use crate::app::Context;
use crate::app::accounts::{authentication, contacts, devices};
use crate::app::reach::offer;
use crate::domain::{Bearer, Caller};
use crate::http::problem::Reply;
use crate::http::request::{Paging, bearer, json, page_of, query};
use crate::http::wire::{Device, DeviceList, EmailConfirmation, NewDevice, ServerInfo};

pub(super) fn register(config: &mut ServiceConfig) {
    config.service(get_server).service(list_devices).service(add_device).service(remove_device);
    config.service(confirm_email).service(stop_mail).service(open_page_to_stop_mail);
}

/// Read what this server offers
#[utoipa::path(tag = "notices", responses((status = 200, description = "The server", body = ServerInfo)))]
#[get("/v1/server")]
async fn get_server(context: Data<Context>) -> Json<ServerInfo> {
    Json(offer::of(&context).into())
}

/// List your devices
#[utoipa::path(
    tag = "notices", security(("token" = [])), params(Paging),
    responses((status = 200, description = "The devices", body = DeviceList)),
)]
#[get("/v1/me/devices")]
async fn list_devices(context: Data<Context>, caller: Caller, request: HttpRequest) -> Reply<Json<DeviceList>> {
    let page = page_of(&request, devices::list(&context, &caller).await?, |device| (device.created_at, device.id))?;
    Ok(Json(DeviceList::new(page, Device::from)))
}

/// Have a device pushed to
///
/// It belongs to the token that sends this, and goes with it. A repeat gives the same device, and takes it from any
/// other token or player. A player's 21st removes the one that was registered longest ago.
#[utoipa::path(
    tag = "notices", security(("token" = [])), request_body = NewDevice,
    responses((status = 201, description = "The device", body = Device)),
)]
#[post("/v1/me/devices")]
async fn add_device(context: Data<Context>, caller: Caller, request: HttpRequest, payload: Payload) -> Reply {
    let new = json::<NewDevice>(&request, payload).await?.read()?;
    Ok(HttpResponse::Created().json(Device::from(devices::add(&context, &caller, new).await?)))
}

/// Stop pushes to a device
#[utoipa::path(tag = "notices", security(("token" = [])), responses((status = 204, description = "It is removed")))]
#[delete("/v1/me/devices/{id}")]
async fn remove_device(context: Data<Context>, request: HttpRequest, id: Path<Uuid>) -> Reply {
    // A suspended player may do this too.
    let caller = authentication::player(&context, bearer(&request)?).await?;
    devices::remove(&context, &caller, *id).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Confirm an address
///
/// It needs no token, since the letter may be opened on any device. A code is good once, for a day.
#[utoipa::path(
    tag = "notices", request_body = EmailConfirmation,
    responses((status = 204, description = "The address is in use")),
)]
#[post("/v1/email-confirmations")]
async fn confirm_email(context: Data<Context>, request: HttpRequest, payload: Payload) -> Reply {
    let EmailConfirmation { code } = json(&request, payload).await?;
    contacts::confirm(&context, Bearer::new(&code)).await?;
    Ok(HttpResponse::NoContent().finish())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct StopKey {
    /// From the link in a letter.
    key: Uuid,
}

/// Stop the notices to an address
///
/// This is RFC 8058's one click, so any body is ignored. It empties `notices.mail` of each account with the address.
#[utoipa::path(tag = "notices", params(StopKey), responses((status = 204, description = "They are stopped")))]
#[post("/v1/unsubscriptions")]
async fn stop_mail(context: Data<Context>, request: HttpRequest) -> Reply {
    contacts::stop_mail(&context, query::<StopKey>(&request)?.key).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Open the page that offers to stop them
///
/// For mail programs that open the link in a browser. It changes nothing, since scanners follow links too.
#[utoipa::path(tag = "notices", params(StopKey), responses((status = 303, description = "To the web board")))]
#[get("/v1/unsubscriptions")]
async fn open_page_to_stop_mail(context: Data<Context>, request: HttpRequest) -> Reply {
    let page = contacts::page_to_stop_mail(&context, query::<StopKey>(&request)?.key);
    Ok(HttpResponse::SeeOther().insert_header((header::LOCATION, page)).finish())
}
