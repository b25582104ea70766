//! Keeps other web sites from using the studio through the user's browser.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;

const POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'";

pub async fn only_our_page(State(port): State<u16>, request: Request, next: Next) -> Response {
    let is_ours = |scheme: &str, value: &HeaderValue| {
        ["127.0.0.1", "localhost"].iter().any(|host| {
            *value == format!("{scheme}{host}:{port}") || (port == 80 && *value == format!("{scheme}{host}"))
        })
    };
    let (host, origin) = (request.headers().get(header::HOST), request.headers().get(header::ORIGIN));
    if !host.is_some_and(|host| is_ours("", host)) || origin.is_some_and(|origin| !is_ours("http://", origin)) {
        return super::refusal(StatusCode::FORBIDDEN, "the studio answers only its own page");
    }
    let mut response = next.run(request).await;
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}
