//! The training loop. Its caller asks for a step at a time, and so controls the display, the files and when
//! to stop.

mod data;
mod loss;
mod mert;
mod optimizer;
mod state;

use std::time::Instant;

use data::{Dataset, derive_seed};
use optimizer::OptimizerState;
use serde::{Deserialize, Serialize};

use crate::checkpoint::StateDict;
use crate::error::Error;
use crate::layers::{Dropout, Init};
use crate::model::{Model, ModelConfig};
use crate::options::{Optimizer, Settings};
use crate::text::Pair;

/// A validation loss must fall by this much to reset the patience.
const MIN_DELTA: f32 = 1e-3;
/// In a bounded run the learning rate decays to zero over this final fraction.
const DECAY_FRACTION: f64 = 0.4;
/// The coverage phase takes this final fraction at most.
const COVERAGE_FRACTION: f64 = 0.15;

/// How far a run has come.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// The steps taken.
    pub steps: usize,
    /// The time that they and their validations took.
    pub seconds: f64,
    /// The last batch's loss.
    pub loss: f32,
    /// Each validation.
    pub curve: Vec<Validation>,
    /// The validation whose weights are the model.
    pub best: Option<Validation>,
    /// The step after which coverage was on.
    pub covered_from: Option<usize>,
    /// Where that phase ends, if the first one ended by converging.
    covered_until: Option<usize>,
    /// The sum of the batches' losses since the last validation.
    sum: f32,
    /// The validations in a row without a gain.
    misses: usize,
    halvings: i32,
}

/// A validation. Losses are in nats for each token.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Validation {
    /// The steps before it.
    pub step: usize,
    /// The mean loss of the batches since the last one.
    pub train: f32,
    /// The loss on the validation examples.
    pub dev: f32,
    /// Whether the losses include that of coverage.
    pub covered: bool,
}

/// Why a run is over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StopReason {
    /// It used its minutes, steps or epochs.
    Limit,
    /// The validation loss stopped falling.
    Converged,
}

/// A training run.
pub struct Trainer {
    settings: Settings,
    data: Dataset,
    pub(crate) model: Model,
    optimizer: OptimizerState,
    best: StateDict,
    progress: Progress,
    pool: std::sync::Arc<rayon::ThreadPool>,
    /// When the time was last counted.
    clock: Option<Instant>,
}

impl Trainer {
    /// A run that learns from `train` and validates on `dev`. Its results do not depend on `threads`.
    pub fn new(
        settings: &Settings,
        train: &[Pair],
        dev: &[Pair],
        threads: usize,
    ) -> Result<Self, Error> {
        // glibc returns freed memory to the system, and page faults then slow the next step. Freeing a
        // block of this size raises its mmap and trim thresholds. No page of the block is touched.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(31 << 20)));
        let pool = crate::pool(threads)?;
        let (data, config) = pool.install(|| Dataset::new(settings, train, dev))?;
        let random = fastrand::Rng::with_seed(settings.options.seed);
        let model = Model::new(config, Init::Random(random, settings.device.clone()))?;
        Ok(Self {
            settings: settings.clone(),
            data,
            optimizer: OptimizerState::new(settings.optimizer, &model.network.store.all),
            best: model.state_dict(),
            model,
            progress: Progress::default(),
            pool: pool.into(),
            clock: None,
        })
    }

    /// How far it has come.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The passes over the data so far.
    pub fn epochs(&self) -> f64 {
        self.progress.steps as f64 / self.data.steps_per_epoch() as f64
    }

    /// The fraction that is used of the nearest limit, if the run has any.
    pub fn share(&self) -> Option<f64> {
        let (options, Progress { steps, seconds, .. }) = (&self.settings.options, &self.progress);
        let shares = [
            options.minutes.map(|minutes| seconds / 60.0 / minutes),
            options.steps.map(|most| *steps as f64 / most as f64),
            options.epochs.map(|most| self.epochs() / most as f64),
        ];
        shares.into_iter().flatten().reduce(f64::max)
    }

    /// Why it is over, if it is.
    pub fn stop_reason(&self) -> Option<StopReason> {
        let Progress { steps, covered_until, .. } = self.progress;
        if self.share() >= Some(1.0) {
            Some(StopReason::Limit)
        } else if self.is_coverage_due() {
            None
        } else {
            let is_covered = covered_until.is_some_and(|until| steps >= until);
            (self.has_converged() || is_covered).then_some(StopReason::Converged)
        }
    }

    fn has_converged(&self) -> bool {
        self.progress.misses >= self.settings.patience
    }

    fn is_coverage_due(&self) -> bool {
        let (wanted, steps) = (self.settings.coverage_steps, self.progress.steps as f64);
        let is_late =
            |share| share >= 1.0 - COVERAGE_FRACTION && steps / share - steps <= wanted as f64;
        wanted > 0
            && self.progress.covered_from.is_none()
            && (self.has_converged() || self.share().is_some_and(is_late))
    }

    /// By default it also validates a few times early on, so that there is soon a model and a curve.
    fn is_validation_due(&self) -> bool {
        let (steps, usual) = (self.progress.steps, self.data.steps_per_epoch().clamp(50, 1000));
        match self.settings.options.validate_every {
            Some(every) => steps.is_multiple_of(every),
            None => {
                steps.is_multiple_of(usual)
                    || steps.is_power_of_two() && (64..usual * 2 / 3).contains(&steps)
            }
        }
    }

    fn is_validated(&self) -> bool {
        self.progress.curve.last().is_some_and(|last| last.step == self.progress.steps)
    }

    /// Takes a step, validates if that is due, and returns whether it did. After an error it cannot go on.
    pub fn advance(&mut self) -> Result<bool, Error> {
        self.clock.get_or_insert_with(Instant::now);
        self.pool.clone().install(|| {
            if self.is_coverage_due() {
                self.begin_coverage()?;
            }
            self.step()?;
            self.count_time();
            let is_due = self.is_validation_due() || self.stop_reason().is_some();
            if is_due {
                self.validate()?;
            }
            Ok(is_due)
        })
    }

    fn count_time(&mut self) {
        let last = self.clock.replace(Instant::now());
        self.progress.seconds += last.map_or(0.0, |last| last.elapsed().as_secs_f64());
    }

    fn step(&mut self) -> Result<(), Error> {
        let (rate, number) = (self.rate(), self.progress.steps + 1);
        let seed = !derive_seed(self.settings.options.seed, number);
        let batch = self.data.batch(self.progress.steps);
        let loss = self.model.loss(&batch, &mut Dropout::new(self.settings.dropout, seed));
        let value = loss.scalar()?;
        self.model.network.store.backward(&loss)?;
        if !value.is_finite() || !self.optimizer.step(rate, number) {
            return Err(Error::NotFinite(number));
        }
        (self.progress.steps, self.progress.loss) = (number, value);
        self.progress.sum += value;
        Ok(())
    }

    /// Adagrad and Adadelta adapt their own rates, so they get no schedule.
    fn rate(&self) -> f32 {
        let decay =
            self.share().map_or(1.0, |share| ((1.0 - share) / DECAY_FRACTION).clamp(0.01, 1.0));
        match self.settings.optimizer {
            Optimizer::Adagrad | Optimizer::Adadelta => self.settings.rate,
            _ => self.settings.rate * decay as f32 * 0.5f32.powi(self.progress.halvings),
        }
    }

    /// The loss of its present weights on the validation examples.
    pub fn dev_loss(&self) -> Result<f32, Error> {
        let examples = Vec::from_iter(&self.data.dev);
        let part = |batch: &[_]| {
            let loss = self.model.loss(batch, &mut Dropout::none()).scalar()?;
            Ok(loss * batch.len() as f32 / examples.len() as f32)
        };
        self.pool.install(|| examples.chunks(self.settings.batch).map(part).sum())
    }

    fn validate(&mut self) -> Result<(), Error> {
        let dev = self.dev_loss()?;
        let progress = &mut self.progress;
        if !dev.is_finite() {
            return Err(Error::NotFinite(progress.steps));
        }
        let steps = progress.steps - progress.curve.last().map_or(0, |last| last.step);
        let train = std::mem::take(&mut progress.sum) / steps as f32;
        let point =
            Validation { step: progress.steps, train, dev, covered: self.model.config.covered };
        progress.curve.push(point);
        // Losses with and without coverage are not comparable.
        let previous_best = progress.best.filter(|best| best.covered == point.covered);
        let gain = previous_best.map_or(f32::INFINITY, |best| best.dev - dev);
        progress.misses = if gain > MIN_DELTA { 0 } else { progress.misses + 1 };
        // One miss may be chance.
        progress.halvings += i32::from(progress.misses.is_multiple_of(2) && progress.misses > 0);
        if gain > 0.0 {
            (progress.best, self.best) = (Some(point), self.model.state_dict());
        }
        self.count_time();
        Ok(())
    }

    /// The second phase starts from the first one's best weights.
    fn begin_coverage(&mut self) -> Result<(), Error> {
        if !self.is_validated() && self.progress.steps > 0 {
            self.validate()?;
        }
        self.load_weights(&self.best);
        let steps = self.progress.steps;
        self.progress.covered_until =
            self.has_converged().then_some(steps + self.settings.coverage_steps);
        (self.progress.covered_from, self.progress.misses) = (Some(steps), 0);
        self.model.config.covered = true;
        Ok(())
    }

    /// The model of the best validation so far; before any, the untrained one.
    pub fn model(&self) -> Result<Model, Error> {
        let covered = self.progress.best.is_some_and(|best| best.covered);
        Model::new(
            ModelConfig { covered, ..self.model.config.clone() },
            Init::Stored(self.best.clone()),
        )
    }
}
