//! The studio: a web page, served on this computer alone, that builds the same requests as the command line.

mod guard;
mod menu;
mod order;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde_json::json;
use tokio::sync::Semaphore;

use self::order::Order;
use crate::assets::Assets;
use crate::press::Paper;
use crate::problem::{Problem, Result};

const USUAL_PORT: u16 = 1453;
/// Of a request, whose files take a third more in Base64.
const MOST_BYTES: usize = 40 << 20;
const MOST_AT_WORK: usize = 2;
const MOST_WAITING: usize = 16;

#[derive(Debug, Clone, clap::Args)]
pub struct Request {
    /// The port to listen on, or 0 for any [default: 1453, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

struct Studio {
    assets: Assets,
    paper: Paper,
    menu: serde_json::Value,
    at_work: Arc<Semaphore>,
    waiting: Semaphore,
}

/// Runs until it is interrupted. `announce` is told the address.
pub fn serve(request: &Request, assets: Assets, paper: Paper, announce: impl Fn(&str)) -> Result<()> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let failed =
        |error: std::io::Error| Problem::new(format!("cannot serve the studio: {error}")).hint("try another --port");
    let listener = request.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind).map_err(failed)?;
    let port = listener.local_addr().map_err(failed)?.port();

    let (at_work, waiting) = (Arc::new(Semaphore::new(MOST_AT_WORK)), Semaphore::new(MOST_WAITING));
    let studio = Arc::new(Studio { menu: menu::of(&assets, paper)?, assets, paper, at_work, waiting });
    let file =
        |kind: &'static str, text: &'static str| get(move || async move { ([(header::CONTENT_TYPE, kind)], text) });
    let script = |text| file("text/javascript; charset=utf-8", text);
    let router = Router::new()
        .route("/", file("text/html; charset=utf-8", include_str!("page/index.html")))
        .route("/style.css", file("text/css; charset=utf-8", include_str!("page/style.css")))
        .route("/app.js", script(include_str!("page/app.js")))
        .route("/api.js", script(include_str!("page/api.js")))
        .route("/controls.js", script(include_str!("page/controls.js")))
        .route("/fonts/{name}", get(font))
        .route("/api/menu", get(|State(studio): State<Arc<Studio>>| async move { Json(studio.menu.clone()) }))
        .route("/api/make", post(make))
        .layer(DefaultBodyLimit::max(MOST_BYTES))
        .layer(middleware::from_fn_with_state(port, guard::only_our_page))
        .with_state(studio);

    let address = format!("http://127.0.0.1:{port}/");
    announce(&address);
    if !request.no_open {
        // Without a browser, the address that was just given still serves.
        let _ = open::that_detached(&address);
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
    let served = runtime.block_on(async {
        listener.set_nonblocking(true)?;
        axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await
    });
    Ok(served.map_err(failed)?)
}

async fn font(State(studio): State<Arc<Studio>>, Path(name): Path<String>) -> Response {
    let font = studio.assets.get(&format!("fonts/{name}"));
    font.map_or(StatusCode::NOT_FOUND.into_response(), |bytes| {
        ([(header::CONTENT_TYPE, "font/ttf")], bytes).into_response()
    })
}

fn refusal(status: StatusCode, problem: &str) -> Response {
    (status, Json(json!({ "problems": [problem] }))).into_response()
}

async fn make(State(studio): State<Arc<Studio>>, order: Result<Json<Order>, JsonRejection>) -> Response {
    let order = match order {
        Ok(Json(order)) => order,
        Err(fault) if fault.status() == StatusCode::PAYLOAD_TOO_LARGE => {
            return refusal(
                fault.status(),
                "those files are past the studio's limit of 30 MB; the command line takes more",
            );
        }
        Err(fault) => return refusal(fault.status(), &fault.body_text()),
    };
    let busy = || refusal(StatusCode::TOO_MANY_REQUESTS, "the studio is busy; try again in a moment");
    let Ok(_place) = studio.waiting.try_acquire() else { return busy() };
    let Ok(turn) = studio.at_work.clone().acquire_owned().await else { return busy() };
    let shared = studio.clone();
    let work = tokio::task::spawn_blocking(move || {
        let answer = order.carry_out(&shared.assets, shared.paper);
        crate::press::forget();
        drop(turn);
        answer
    });
    match work.await {
        Ok(Ok(answer)) => Json(answer).into_response(),
        Ok(Err(problems)) => (StatusCode::UNPROCESSABLE_ENTITY, Json(json!({ "problems": problems }))).into_response(),
        Err(_) => refusal(StatusCode::INTERNAL_SERVER_ERROR, "that job failed unexpectedly"),
    }
}
