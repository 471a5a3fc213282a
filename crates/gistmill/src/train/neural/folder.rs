//! A run's folder. Each file is replaced whole, and the state first, so a run may be killed at any moment.

use std::fs::{File, TryLockError};
use std::path::Path;

use super::curve::curve;
use crate::error::Error;
use crate::output_file::{OutputFile, UNFINISHED, unwritable};
use crate::seq2seq::{MODEL_FILE, Model, Progress, STATE_FILE, Trainer, named, read};
use gistmill_core::{Diagnostic, Message};

const CURVE_FILE: &str = "loss.svg";
const LOCK_FILE: &str = "training.lock";

pub struct Folder<'a> {
    path: &'a Path,
    /// The system frees it however the process ends.
    _lock: File,
}

impl<'a> Folder<'a> {
    /// Makes the folder if need be, and keeps other runs out of it.
    pub fn open(path: &'a Path) -> Result<Self, Error> {
        let refusal = |cause| Err(Error::model(format!("{}: {cause}", path.display())));
        if path.exists() && !path.is_dir() {
            return refusal("it is a file, and this kind of model is a folder; give another path");
        }
        let lock = std::fs::create_dir_all(path).and_then(|()| File::create(path.join(LOCK_FILE)));
        let lock = lock.map_err(|error| unwritable(path, error))?;
        // Some network file systems have no locks, which is no reason not to train.
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                refusal("another run is training there; wait for it, or write to another folder")
            }
            _ => {
                // What a run was writing when it was killed.
                for entry in path.read_dir().into_iter().flatten().flatten() {
                    let name = entry.file_name().to_string_lossy().into_owned();
                    if name.starts_with(".tmp") && name.ends_with(UNFINISHED) {
                        let _ = std::fs::remove_file(entry.path());
                    }
                }
                Ok(Self { path, _lock: lock })
            }
        }
    }

    /// Goes on from the run that is here, if there is one.
    pub fn resume(&self, trainer: &mut Trainer) -> Result<(), Error> {
        let state = self.path.join(STATE_FILE);
        if state.exists() {
            trainer.resume(&read(&state)?).map_err(|error| named(&state, error))?;
            return self.save(trainer);
        }
        match self.path.join(MODEL_FILE).exists() {
            true => {
                let message = format!(
                    "it has a model but no {STATE_FILE} to go on from; write to another folder, or start again"
                );
                Err(Error::Model(
                    Message::new(message).option("overwrite").about(self.path.display()),
                ))
            }
            false => Ok(()),
        }
    }

    /// Saves the state, and the best model if there has been a validation.
    pub fn save(&self, trainer: &Trainer) -> Result<(), Error> {
        self.write(STATE_FILE, &trainer.to_bytes().map_err(|error| self.failure(error))?)?;
        match trainer.progress().best {
            Some(_) => self.publish(&trainer.model()?, trainer.progress()),
            None => Ok(()),
        }
    }

    pub fn publish(&self, model: &Model, progress: &Progress) -> Result<(), Error> {
        self.write(MODEL_FILE, &model.to_bytes()?)?;
        self.write(CURVE_FILE, curve(&model.describe(), progress).as_bytes())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        OutputFile::new(&self.path.join(name))?.write(bytes)
    }

    /// Why a run stopped, and what is left of it.
    pub fn failure(&self, error: gistmill_seq2seq::Error) -> Error {
        let error = error.message();
        Error::Model(match self.path.join(MODEL_FILE).exists() {
            true => error.noting(format!("{} keeps the last good checkpoint", self.path.display())),
            false => error,
        })
    }
}
