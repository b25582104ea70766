//! Runs a form's scripts for one copy in QuickJS. Each copy gets a new context, so that none sees another's data.
//! A context has the language's own objects and `acrobat.js`: no file, network, clock or random number.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use rquickjs::context::{EvalOptions, intrinsic};
use rquickjs::{CatchResultExt, Context, Ctx, Function, Object, Runtime, Value};
use serde::Deserialize;

use super::actions::{Program, ScriptKind};
use crate::problem::Problem;

const API_SOURCE: &str = include_str!("acrobat.js");
const MAX_MEMORY_BYTES: usize = 64 << 20;
const MAX_STACK_BYTES: usize = 512 << 10;
/// For one run of one script. QuickJS calls the interrupt handler after every 10,000 calls and jumps.
const MAX_INTERRUPT_COUNT: usize = 200;

type Intrinsics = (intrinsic::Eval, intrinsic::RegExpCompiler, intrinsic::RegExp, intrinsic::Json, intrinsic::MapSet);

/// The entered values of one copy, by field index.
pub type Entries = BTreeMap<usize, String>;

/// Why each script that is no longer run was stopped, by script index.
pub type StoppedScripts = BTreeMap<usize, String>;

#[derive(Deserialize)]
pub struct CopyResult {
    pub changes: Vec<FieldChange>,
    pub failures: Vec<ScriptFailure>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FieldChange {
    pub index: usize,
    pub value: String,
    pub formatted_text: Option<String>,
    pub is_printed: Option<bool>,
    pub text_color: Vec<f32>,
}

#[derive(Deserialize)]
pub struct ScriptFailure {
    pub name: String,
    pub message: String,
}

/// What an engine shares with the thread that supervises it.
#[derive(Default)]
pub struct Monitor {
    /// The script that was started last, and how many runs have been started.
    pub script_index: AtomicUsize,
    pub run_count: AtomicUsize,
    pub is_cancelled: AtomicBool,
    interrupt_count: AtomicUsize,
}

pub struct Engine {
    runtime: Runtime,
    monitor: Arc<Monitor>,
}

impl Monitor {
    fn start_script(&self, script_index: usize) {
        self.script_index.store(script_index, Relaxed);
        self.run_count.fetch_add(1, Relaxed);
        self.interrupt_count.store(0, Relaxed);
    }
}

impl Engine {
    pub fn new(monitor: Arc<Monitor>) -> Result<Self, Problem> {
        let (runtime, handler_monitor) = (Runtime::new().map_err(Problem::new)?, monitor.clone());
        runtime.set_memory_limit(MAX_MEMORY_BYTES);
        runtime.set_max_stack_size(MAX_STACK_BYTES);
        runtime.set_interrupt_handler(Some(Box::new(move || {
            handler_monitor.interrupt_count.fetch_add(1, Relaxed) >= MAX_INTERRUPT_COUNT
                || handler_monitor.is_cancelled.load(Relaxed)
        })));
        Ok(Self { runtime, monitor })
    }

    /// Fails with the cause if the script that the monitor names passes a limit, or damages the API.
    pub fn run_copy(
        &self,
        program: &Program,
        entries: &Entries,
        stopped: &StoppedScripts,
    ) -> Result<CopyResult, String> {
        let context = Context::custom::<Intrinsics>(&self.runtime).map_err(|error| error.to_string())?;
        let result = context.with(|ctx| {
            self.evaluate_program(&ctx, program, entries, stopped).catch(&ctx).map_err(|error| error.to_string())
        });
        match result {
            _ if self.monitor.interrupt_count.load(Relaxed) > MAX_INTERRUPT_COUNT => {
                Err("it passed the limit on steps".into())
            }
            Err(message) if message.contains("out of memory") => Err("it passed the limit on memory".into()),
            Err(message) => Err(message.lines().next().unwrap_or_default().into()),
            Ok(json) => serde_json::from_str(&json).map_err(|error| error.to_string()),
        }
    }

    fn evaluate_program<'js>(
        &self,
        ctx: &Ctx<'js>,
        program: &Program,
        entries: &Entries,
        stopped: &StoppedScripts,
    ) -> rquickjs::Result<String> {
        let monitor = self.monitor.clone();
        let start_script = Function::new(ctx.clone(), move |index: usize| monitor.start_script(index))?;
        self.monitor.interrupt_count.store(0, Relaxed);
        let input = ctx.json_parse(serde_json::json!({ "entries": entries, "stoppedScripts": stopped }).to_string())?;
        ctx.eval::<(), _>(API_SOURCE)?;
        let create_session: Function = ctx.globals().get("createFormSession")?;
        let session: Object = create_session.call((ctx.json_parse(&*program.form_json)?, input, start_script))?;
        // Only a global script, unlike `eval`, leaves its `let` and `const` declarations to later scripts.
        for (index, script) in program.scripts.iter().enumerate().filter(|(_, it)| it.kind == ScriptKind::Document) {
            self.monitor.start_script(index);
            let mut options = EvalOptions::default();
            options.strict = false;
            let source = if stopped.contains_key(&index) { "throw 0" } else { &script.source };
            if ctx.eval_with_options::<Value, _>(source, options).is_err() {
                let error = ctx.catch();
                if self.monitor.interrupt_count.load(Relaxed) > MAX_INTERRUPT_COUNT {
                    return Err(ctx.throw(error));
                }
                session.get::<_, Function>("recordFailure")?.call::<_, ()>((index, error))?;
            }
        }
        session.get::<_, Function>("runFieldScripts")?.call(())
    }
}
