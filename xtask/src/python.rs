//! The Python package: its tools, its checks and a build of it to test.

use std::env::{self, consts};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::project::{Project, copy_tree, output, run, step};

/// Without this feature, no build of the workspace compiles PyO3 or looks for Python.
const FEATURE: &str = "--features=skidpad-python/extension";
const IS_NEW_ENOUGH: &str = "import sys; sys.exit(sys.version_info < (3, 10))";

/// A virtual environment in the target directory.
pub struct Python<'a> {
    project: &'a Project,
    home: PathBuf,
    program: PathBuf,
}

impl<'a> Python<'a> {
    /// Makes it anew if it is missing or broken, or if the requirements have changed.
    pub fn set_up(project: &'a Project) -> Result<Self> {
        let (home, _lock) = (project.target.join("python"), project.lock("Python tools")?);
        let (venv, requirements) = (home.join("venv"), project.root.join("python").join("requirements-dev.txt"));
        let program = venv.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
        let (wanted, installed) = (fs::read(&requirements)?, venv.join("requirements.txt"));
        if !(fs::read(&installed).is_ok_and(|it| it == wanted) && is_new_enough(&program)) {
            step("Installing the Python tools");
            let names = env::var_os("SKIDPAD_PYTHON").map_or(vec!["python3".into(), "python".into()], |it| vec![it]);
            let base = names.iter().filter_map(|name| which::which(name).ok()).find(|it| is_new_enough(it));
            let base = base.context("this needs Python 3.10 or newer; install it, or name it in SKIDPAD_PYTHON")?;
            run(Command::new(base).args(["-m", "venv", "--clear"]).arg(&venv))
                .context("this Python cannot make a virtual environment; on Debian, install python3-venv")?;
            let install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--requirement"];
            run(Command::new(&program).args(install).arg(requirements))?;
            fs::write(installed, wanted)?;
        }
        Ok(Self { project, home, program })
    }

    /// Lets another command find this Python, and in it the package that [`Self::build`] made.
    pub fn lend<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        command.env("SKIDPAD_PYTHON", &self.program).env("PYTHONPATH", self.home.join("package"));
        command.env("PYTHONPYCACHEPREFIX", self.home.join("bytecode"))
    }

    /// `python ARGS`, in the project's root.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        self.lend(&mut command).args(args).current_dir(&self.project.root);
        command.env("RUFF_NO_CACHE", "true").env("MYPY_CACHE_DIR", self.home.join("mypy"));
        command
    }

    /// What `python/bench/NAME_time.py` measures, with the first Python that has that simulator: this one, or one of
    /// the list in `$SKIDPAD_PEERS`. It is null if none has.
    pub fn peer(&self, name: &str, args: &[&Path]) -> Result<Value> {
        let (script, others) =
            (format!("python/bench/{name}_time.py"), env::var_os("SKIDPAD_PEERS").unwrap_or_default());
        let others = env::split_paths(&others).filter(|it| !it.as_os_str().is_empty());
        for program in [self.program.clone()].into_iter().chain(others) {
            let figures = output(Command::new(program).arg(&script).args(args).current_dir(&self.project.root))?;
            match serde_json::from_str(&figures).with_context(|| format!("{script} gave no figure"))? {
                Value::Null => {}
                figures => return Ok(figures),
            }
        }
        Ok(Value::Null)
    }

    /// Makes a Cargo command take in the native module, as maturin would have it built.
    pub fn extend<'c>(&self, cargo: &'c mut Command) -> &'c mut Command {
        cargo.env("PYO3_PYTHON", &self.program).env("PYO3_BUILD_EXTENSION_MODULE", "1").arg(FEATURE)
    }

    pub fn lint(&self) -> Result<()> {
        step("Ruff");
        run(&mut self.command(&["-m", "ruff", "format", "--check", "--quiet"]))?;
        run(&mut self.command(&["-m", "ruff", "check", "--quiet"]))?;
        step("mypy");
        run(&mut self.command(&["-m", "mypy"]))
    }

    /// Lays the package out as it is installed. Its module is added to `build`, so that it shares all that this has
    /// compiled; maturin would choose other features of the dependencies, and compile them again.
    pub fn build(&self, build: &mut Command) -> Result<()> {
        step("Building the Python package");
        let messages = output(self.extend(build).args(["--lib", "--message-format=json-render-diagnostics"]))?;
        let messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        let files =
            messages.filter(|it| it["target"]["name"] == "_core").filter_map(|it| it["filenames"].as_array().cloned());
        let module =
            files.flatten().filter_map(|it| Some(it.as_str()?.to_owned())).find(|it| it.ends_with(consts::DLL_SUFFIX));

        let package = self.home.join("package").join("skidpad");
        if package.exists() {
            fs::remove_dir_all(&package)?;
        }
        copy_tree(&self.project.root.join("python").join("skidpad"), &package, &["__pycache__"])?;
        let name = if cfg!(windows) { "_core.pyd" } else { "_core.abi3.so" };
        fs::copy(module.context("Cargo made no Python module")?, package.join(name))?;
        Ok(())
    }

    /// `program` is the command line's, to compare with.
    pub fn test(&self, program: &Path) -> Result<()> {
        step("Python tests");
        run(self.command(&["-m", "pytest", "--quiet", "-p", "no:cacheprovider"]).env("SKIDPAD_BIN", program))
    }
}

fn is_new_enough(python: &Path) -> bool {
    Command::new(python).args(["-c", IS_NEW_ENOUGH]).output().is_ok_and(|result| result.status.success())
}
