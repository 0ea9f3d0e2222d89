//! The operator's mail server.

use std::error::Error as _;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};
use lettre::message::header::{ContentType, HeaderName, HeaderValue};
use lettre::message::{Mailbox, MessageBuilder};
use lettre::transport::smtp::{self, extension::ClientId};
use lettre::{Address, AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};
use url::Url;
use uuid::Uuid;

use super::client::is_on_this_machine;
use super::failure::Failure;
use crate::domain::reach::{Letter, Links};

/// For all of one letter. The library's own limit covers only connecting.
const ANSWER_WITHIN: Duration = Duration::from_mins(1);
/// The codes of RFC 3463 and RFC 7505 that blame the recipient.
const NO_SUCH_MAILBOX: [&str; 6] = ["5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1"];

pub(crate) struct Mailer {
    transport: AsyncSmtpTransport<Tokio1Executor>,
    from: Mailbox,
}

impl Mailer {
    /// No error quotes the URL, which may hold a password.
    pub fn new(url: &str, from: &str) -> anyhow::Result<Mailer> {
        let mut from: Mailbox = from.parse().context("--mail-from must look like `Kotra <kotra@example.org>`")?;
        from.name.get_or_insert_with(|| "Kotra".to_owned());
        let transport = || {
            let url = with_tls(url.parse()?)?;
            let builder = AsyncSmtpTransport::<Tokio1Executor>::from_url(url.as_str()).map_err(plainly)?;
            anyhow::Ok(builder.hello_name(ClientId::Domain(from.email.domain().to_owned())).build())
        };
        let advice =
            "--smtp-url must look like smtp://USER:PASSWORD@HOST:587, with %XX for any @ : / ? # or % in those two";
        Ok(Mailer { transport: transport().context(advice)?, from })
    }

    pub(super) fn sender(&self) -> &Address {
        &self.from.email
    }

    pub(in crate::app) async fn send(
        &self,
        to: &str,
        letter: &Letter,
        links: &Links,
        stop_key: Uuid,
    ) -> Result<(), Failure> {
        let message = || {
            let builder = (self.heading(to, &letter.subject)?)
                .raw_header(header("List-Unsubscribe", format!("<{}>", links.to_stop_mail_at_once(stop_key))))
                .raw_header(header("List-Unsubscribe-Post", "List-Unsubscribe=One-Click".to_owned()));
            anyhow::Ok(builder.body(letter.text(links, stop_key))?)
        };
        self.hand_over(message().map_err(Failure::Refused)?).await.map_err(Failure::passing)?.map_err(judge)
    }

    /// The error has all that the mail server said.
    pub async fn send_test(&self, to: &str) -> anyhow::Result<()> {
        let message =
            self.heading(to, "A test from Kotra")?.body("Kotra can send mail to this address.\n".to_owned())?;
        self.hand_over(message).await?.map_err(plainly)
    }

    fn heading(&self, to: &str, subject: &str) -> anyhow::Result<MessageBuilder> {
        let id = format!("<{}@{}>", Uuid::new_v4().simple(), self.from.email.domain());
        Ok(Message::builder()
            .from(self.from.clone())
            .to(Mailbox::new(None, to.parse().context("that is no e-mail address")?))
            .subject(subject)
            .message_id(Some(id))
            // RFC 3834: no out-of-office reply is wanted.
            .raw_header(header("Auto-Submitted", "auto-generated".to_owned()))
            .raw_header(header("MIME-Version", "1.0".to_owned()))
            .header(ContentType::TEXT_PLAIN))
    }

    async fn hand_over(&self, message: Message) -> anyhow::Result<Result<(), smtp::Error>> {
        let sent = tokio::time::timeout(ANSWER_WITHIN, self.transport.send(message)).await;
        Ok(sent.or(Err(anyhow!("the mail server did not answer within a minute")))?.map(drop))
    }
}

/// The library would take a plain `smtp://` to mean no encryption.
fn with_tls(mut url: Url) -> anyhow::Result<Url> {
    ensure!(matches!(url.scheme(), "smtp" | "smtps"), "it must begin with smtp:// or smtps://");
    ensure!(url.path().len() <= 1, "it may have no path");
    ensure!(url.username().is_empty() == url.password().is_none(), "it needs both a user and a password, or neither");
    let is_local = is_on_this_machine(&url);
    let tls = match (url.scheme(), url.query()) {
        ("smtp", None) if is_local => Some("tls=opportunistic"),
        ("smtp", None | Some("tls=required")) => Some("tls=required"),
        ("smtp", Some("tls=off")) if is_local || url.password().is_none() => None,
        ("smtp", Some("tls=off")) => bail!("tls=off would send the password unencrypted"),
        (_, None) => None,
        _ => bail!("its only parameter is tls=required or tls=off, after smtp://"),
    };
    url.set_query(tls);
    Ok(url)
}

/// On one line, since some mail programs misread a link that is folded. Nothing here comes from a user.
fn header(name: &'static str, value: String) -> HeaderValue {
    HeaderValue::dangerous_new_pre_encoded(HeaderName::new_from_ascii_str(name), value.clone(), value)
}

/// The library's error says its cause itself, which would otherwise be printed twice.
fn plainly(error: smtp::Error) -> anyhow::Error {
    anyhow!("{error}")
}

/// Any refusal but that of the mailbox may be for the operator to mend, such as a wrong password or a quota.
/// The mail server's words are left out, since they often quote the address.
fn judge(error: smtp::Error) -> Failure {
    let Some(status) = error.status() else { return Failure::passing(plainly(error)) };
    let words = error.source().map(ToString::to_string).unwrap_or_default();
    let cause = anyhow!("the mail server answered {status}; `kotra send-test` shows its words");
    match words.split(' ').next() {
        Some(code) if NO_SUCH_MAILBOX.contains(&code) => Failure::Refused(cause),
        _ => Failure::passing(cause),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mail_leaves_the_machine_encrypted_unless_the_url_says_otherwise() {
        let tls = |url: &str| with_tls(url.parse().unwrap()).map(|url| url.query().unwrap_or("").to_owned()).ok();
        assert_eq!(tls("smtp://a:b@mail.example:25").unwrap(), "tls=required");
        assert_eq!(tls("smtp://127.0.0.1:25").unwrap(), "tls=opportunistic");
        assert_eq!(tls("smtp://mail.example?tls=off").unwrap(), "");
        assert_eq!(tls("smtps://a:b@mail.example").unwrap(), "");
        for url in ["smtp://a:b@mail.example?tls=off", "smtp://mail.example?tls=opportunistic", "smtp://a@mail.example"]
        {
            assert_eq!(tls(url), None, "{url}");
        }
    }
}
