//! What this server offers an app.

use crate::app::Context;

pub(crate) struct Offer {
    pub signup: bool,
    pub mail: bool,
    pub fcm: bool,
    pub web_push_key: String,
    pub oidc_issuers: Vec<String>,
}

pub(crate) fn of(context: &Context) -> Offer {
    let services = context.services();
    Offer {
        signup: context.config.signup,
        mail: services.mailer.is_some(),
        fcm: services.fcm.is_some(),
        web_push_key: context.vapid.public_key.clone(),
        oidc_issuers: services.issuers.names(),
    }
}
