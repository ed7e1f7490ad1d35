//! Runs requests one at a time, and tells the page how each is going.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::body::Body;
use axum::http::StatusCode;
use futures_util::stream;
use rayon::ThreadPool;
use serde_json::{Value, json};
use tokio::task::spawn_blocking;

use super::routes::{OWN_FAULT, Refusal, Reply, Workbench, problems};
use super::shown::View;
use crate::analysis::answer::{Answer, answer};
use crate::analysis::job::{Job, Progress, no_threads, playing_threads};
use crate::analysis::request::Request;
use crate::analysis::results::Run;
use crate::config::uploads::Uploads;
use crate::config::variant::Variant;
use crate::error::{Problem, Result};

/// The one that is running, and those that wait.
pub(super) const MAX_QUEUED: usize = 4;
/// Progress is sent this often. A failure to send it shows that the page has gone.
const TICK: Duration = Duration::from_millis(80);

pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The page's job.
pub(super) struct Task {
    request: Request,
    asker: String,
    view: View,
    progress: Progress,
    is_cancelled: AtomicBool,
    news: Mutex<News>,
    has_news: Condvar,
}

/// What the page has not been told yet.
#[derive(Default)]
struct News {
    notes: Vec<String>,
    /// Only the latest are worth drawing.
    rows: Option<Vec<Run>>,
    end: Option<Result<Answer>>,
}

impl Task {
    pub(super) fn new(request: Request, asker: String, view: View) -> Self {
        let (progress, is_cancelled, news, has_news) = Default::default();
        Self { request, asker, view, progress, is_cancelled, news, has_news }
    }

    fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    fn tell(&self, add: impl FnOnce(&mut News)) {
        add(&mut locked(&self.news));
        self.has_news.notify_one();
    }
}

impl Job for Task {
    fn progress(&self) -> Option<&Progress> {
        Some(&self.progress)
    }

    fn note(&self, text: &str) {
        self.tell(|news| news.notes.push(text.to_owned()));
    }

    fn wants_rows(&self) -> bool {
        self.view == View::Glance
    }

    fn rows_so_far(&self, runs: Vec<Run>) {
        self.tell(|news| news.rows = Some(runs));
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

pub(super) struct Queue {
    pool: ThreadPool,
    /// The first is running.
    tasks: Mutex<VecDeque<Arc<Task>>>,
}

impl Queue {
    pub(super) fn new(threads: Option<usize>) -> Result<Arc<Self>> {
        let pool = playing_threads(threads).start_handler(|_| Uploads::keep_thread_from_disk()).build();
        Ok(Arc::new(Self { pool: pool.map_err(no_threads)?, tasks: Mutex::default() }))
    }

    pub(super) fn add(self: &Arc<Self>, workbench: &Arc<Workbench>, task: Task) -> Result<Reply, Refusal> {
        let (task, mut tasks) = (Arc::new(task), locked(&self.tasks));
        tasks.iter().filter(|earlier| earlier.asker == task.asker).for_each(|earlier| earlier.cancel());
        let running = tasks.pop_front();
        tasks.retain(|waiting| !waiting.is_cancelled());
        running.into_iter().for_each(|running| tasks.push_front(running));
        if tasks.len() >= MAX_QUEUED {
            let cause = format!(
                "{MAX_QUEUED} runs are under way or waiting, which is the limit. Let one finish, or close its tab"
            );
            return Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, cause));
        }
        tasks.push_back(task.clone());
        if tasks.len() == 1 {
            let (queue, workbench, first) = (self.clone(), workbench.clone(), task.clone());
            self.pool.spawn(move || queue.work(&workbench, first));
        }
        let events = Events { task, workbench: workbench.clone(), variants: None, has_ended: false };
        // One JSON object to a line, each sent as it comes.
        Ok(Reply::new("application/x-ndjson", Body::from_stream(stream::unfold(events, next_line))))
    }

    /// Answers tasks until none is left.
    fn work(&self, workbench: &Workbench, first: Arc<Task>) {
        let mut next = Some(first);
        while let Some(task) = next {
            let run = || task.check().and_then(|()| answer(workbench.catalog, &task.request, &*task));
            let broken = |_| Err(Problem::new(OWN_FAULT).into());
            let end = catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(broken);
            task.tell(|news| news.end = Some(end));
            let mut tasks = locked(&self.tasks);
            tasks.pop_front();
            next = tasks.front().cloned();
        }
    }
}

/// What the page is told of one task. It is dropped once nobody listens, and that cancels the task.
struct Events {
    task: Arc<Task>,
    workbench: Arc<Workbench>,
    /// Loaded when the first rows come.
    variants: Option<Vec<Variant>>,
    has_ended: bool,
}

impl Events {
    fn event(&mut self, rows: Option<Vec<Run>>, end: Option<Result<Answer>>) -> Result<Value> {
        let Task { request, view, progress, .. } = &*self.task;
        self.task.check()?;
        if let Some(end) = end {
            self.has_ended = true;
            return Ok(json!({ "done": self.workbench.shelf.keep(request, end?, *view) }));
        }
        let mut event = {
            let state = progress.state();
            json!({ "progress": state.done, "stage": state.label })
        };
        if let Some(runs) = rows {
            let variants = match &self.variants {
                Some(variants) => variants,
                None => self.variants.insert(self.workbench.load(request)?.variants),
            };
            if let Some(so_far) = Answer::so_far(variants, runs) {
                event["rough"] = view.draw(request, so_far).frame;
            }
        }
        Ok(event)
    }

    fn next_line(&mut self) -> Option<Vec<u8>> {
        if self.has_ended {
            return None;
        }
        let News { notes, rows, end } = {
            let is_quiet = |news: &mut News| news.rows.is_none() && news.end.is_none();
            let waited = self.task.has_news.wait_timeout_while(locked(&self.task.news), TICK, is_quiet);
            std::mem::take(&mut *waited.unwrap_or_else(PoisonError::into_inner).0)
        };
        let mut event = self.event(rows, end).unwrap_or_else(|error| {
            self.has_ended = true;
            problems(&error)
        });
        event["notes"] = notes.into();
        Some(format!("{event}\n").into_bytes())
    }
}

impl Drop for Events {
    fn drop(&mut self) {
        self.task.cancel();
    }
}

/// Waits for the next line on another thread, since it may need charts drawn.
async fn next_line(mut events: Events) -> Option<(Result<Vec<u8>, Infallible>, Events)> {
    spawn_blocking(move || Some((Ok(events.next_line()?), events))).await.ok()?
}
