//! Connections, from the first to a graceful end.

use std::net::SocketAddr;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};
use tokio::sync::Semaphore;

use crate::error::StartError;
use crate::{Settings, routes};

/// More connections than this wait to be accepted.
const MOST_CONNECTIONS: usize = 4096;
/// A connection that sends no whole head for this long is closed.
const IDLE: Duration = Duration::from_secs(75);

type Signal = Pin<Box<dyn Future<Output = ()>>>;

/// A server that has its address, and has not begun to answer.
pub struct Server {
    listener: TcpListener,
    router: Router,
    stop: Signal,
    settings: Settings,
    runtime: Runtime,
}

impl Server {
    /// Checks the settings, reads the models and takes the address.
    pub fn bind(mut settings: Settings) -> Result<Self, StartError> {
        let address = settings.address;
        settings.token = settings.token.map(|token| token.trim().into());
        let is_word =
            |token: &String| !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic());
        if !settings.token.iter().all(is_word) {
            return Err(StartError::BadToken);
        }
        if settings.token.is_none() && !address.ip().is_loopback() {
            return Err(StartError::NoToken(address));
        }
        let router = routes::router(settings.clone())?;
        // The network's share of a request is about a quarter.
        let runtime = Builder::new_multi_thread()
            .worker_threads(settings.threads.div_ceil(4))
            .enable_all()
            .build()?;
        let listener = runtime
            .block_on(TcpListener::bind(address))
            .map_err(|error| StartError::Listen(address, error))?;
        settings.address = listener.local_addr()?;
        let stop = runtime.block_on(async { stop_signal() })?;
        Ok(Self { listener, router, stop, settings, runtime })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.settings.address
    }

    /// Answers until Ctrl-C or SIGTERM, then finishes the requests that have begun. A second signal
    /// ends it at once.
    pub fn run(self) {
        let Self { listener, router, mut stop, settings, runtime } = self;
        let (open, places) = (GracefulShutdown::new(), Arc::new(Semaphore::new(MOST_CONNECTIONS)));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(IDLE);
        runtime.block_on(async {
            let accept = async {
                while let Ok(place) = places.clone().acquire_owned().await {
                    let Ok((stream, _)) = listener.accept().await else {
                        // Usually there is no file descriptor to be had for the moment.
                        tokio::time::sleep(Duration::from_millis(50)).await;
                        continue;
                    };
                    let _ = stream.set_nodelay(true);
                    let service = TowerToHyperService::new(router.clone());
                    let connection =
                        open.watch(http.serve_connection(TokioIo::new(stream), service));
                    tokio::spawn(async move { drop((connection.await, place)) });
                }
            };
            either(accept, &mut stop).await;
            drop(listener);
            let again = stop_signal().unwrap_or_else(|_| Box::pin(std::future::pending()));
            let _ = tokio::time::timeout(settings.timeout, either(open.shutdown(), again)).await;
        });
    }
}

/// Waits for the first of two to end.
async fn either(a: impl Future, b: impl Future) {
    let (mut a, mut b) = (pin!(a), pin!(b));
    std::future::poll_fn(|context| {
        let ended = a.as_mut().poll(context).is_ready() || b.as_mut().poll(context).is_ready();
        if ended { Poll::Ready(()) } else { Poll::Pending }
    })
    .await
}

/// The next request to stop, counted from now.
fn stop_signal() -> std::io::Result<Signal> {
    #[cfg(unix)]
    let (mut interrupt, mut terminate) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
    };
    #[cfg(windows)]
    let (mut interrupt, mut terminate) =
        (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_break()?);
    Ok(Box::pin(async move { either(interrupt.recv(), terminate.recv()).await }))
}
