//! Runs the real binary on a project in a scratch folder.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

pub use crate::fixtures::*;

pub const BINARY: &str = env!("CARGO_BIN_EXE_groundplan");
pub const PACK: &str = "build_out/groundplan.pack";

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// On Windows a write or a rename can meet the watcher's brief look at the file, and now and then
/// Wine fails to start a process.
pub fn retrying<T>(mut attempt: impl FnMut() -> std::io::Result<T>) -> T {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const INTERNAL_ERROR: i32 = 1359;
    let n_retries = if cfg!(windows) { 20 } else { 0 };
    for _ in 0..n_retries {
        match attempt() {
            Err(error)
                if matches!(
                    error.raw_os_error(),
                    Some(ACCESS_DENIED | SHARING_VIOLATION | INTERNAL_ERROR)
                ) =>
            {
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
            result => return result.unwrap(),
        }
    }
    attempt().unwrap()
}

/// A scratch folder with the sources in `assets_src`.
pub struct Project(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    pub fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        fs::create_dir(project.path("assets_src")).unwrap();
        project
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.src(path).parent().unwrap()).unwrap();
        retrying(|| fs::write(self.src(path), &bytes));
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.src(path)).unwrap_or_default()
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn src(&self, path: &str) -> PathBuf {
        self.path("assets_src").join(path)
    }

    pub fn pack(&self) -> Vec<u8> {
        fs::read(self.path(PACK)).unwrap_or_default()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command.args(args).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command(args))
    }

    /// On Linux, with little memory and little time.
    pub fn run_capped(&self, args: &[&str]) -> Run {
        if !cfg!(target_os = "linux") {
            return self.run(args);
        }
        let script = "ulimit -v 1500000 -t 60; exec \"$0\" \"$@\"";
        let mut command = Command::new("bash");
        command.args(["-c", script, BINARY]).args(args).env("RAYON_NUM_THREADS", "2");
        Run::of(command.current_dir(self.0.path()))
    }

    pub fn bake(&self) -> Baked {
        let run = self.run(&["bake", "--message-format", "json"]);
        assert!(run.status < 2, "{}", run.stderr);
        let dump = if run.status == 0 { self.run(&["dump", PACK]).json() } else { Json::Null };
        let diagnostics =
            run.stderr.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        Baked { status: run.status, dump, diagnostics, bytes: self.pack() }
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = retrying(|| command.output());
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), stdout, stderr }
    }

    pub fn json(&self) -> Json {
        serde_json::from_str(&self.stdout).unwrap()
    }

    #[track_caller]
    pub fn says(self, status: i32, text: &str) -> Self {
        assert!(
            self.status == status && (self.stdout.clone() + &self.stderr).contains(text),
            "{}\n{}\n{}",
            self.status,
            self.stdout,
            self.stderr
        );
        self
    }
}
