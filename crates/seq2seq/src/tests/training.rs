use std::assert_matches;

use super::{finish, reports, trainer, variants};
use crate::{Error, Kind, Model, Options, Settings, StopReason, Trainer};

#[test]
fn every_network_overfits_twenty_pairs() {
    let pairs = reports(20, 0);
    for (kind, options) in variants() {
        // A shortlist must reach the verbs, which no source has.
        let shortlist = options.shortlist.map(|_| 14);
        let sizes = Options { embedding: Some(16), hidden: Some(16), shortlist, ..options };
        let options = Options { steps: Some(200), rate: Some(0.03), ..sizes };
        let model = finish(trainer(kind, &options, &pairs)).model().unwrap();
        for pair in &pairs {
            let written = model.trace(&pair.source, pair.language).unwrap();
            assert_eq!(written.to_string(), pair.summary, "{}", model.describe());
        }
    }
}

fn short_run() -> (Kind, Options) {
    let (kind, options) = variants().pop().unwrap();
    let run = Options { steps: Some(20), batch: Some(4), validate_every: Some(6), ..options };
    (kind, Options { dropout: Some(0.2), ..run })
}

#[test]
fn a_run_resumes_exactly_from_any_step_on_any_threads() {
    let ((kind, options), pairs) = (short_run(), reports(10, 0));
    let (mut whole, mut states) = (trainer(kind, &options, &pairs), Vec::new());
    while whole.stop_reason().is_none() {
        whole.advance().unwrap();
        states.push(whole.to_bytes().unwrap());
    }
    assert_eq!(whole.progress().covered_from, Some(17));
    for at in [0, 5, 8, 16, 17, 19] {
        let mut resumed =
            Trainer::new(&Settings::new(kind, &options).unwrap(), &pairs, &pairs, 3).unwrap();
        resumed.resume(&states[at]).unwrap();
        let resumed = finish(resumed);
        assert_eq!(resumed.progress().curve, whole.progress().curve);
        assert!(
            resumed.model().unwrap().to_bytes().unwrap()
                == whole.model().unwrap().to_bytes().unwrap()
        );
    }
}

#[test]
fn another_run_is_not_resumed() {
    let ((kind, options), pairs) = (short_run(), reports(10, 0));
    let state = trainer(kind, &options, &pairs).to_bytes().unwrap();
    let refusal =
        |options, pairs| trainer(kind, options, pairs).resume(&state).unwrap_err().to_string();
    let (wider, others) = (Options { hidden: Some(7), ..options.clone() }, reports(10, 1));
    assert!(refusal(&wider, &pairs).contains("`hidden` set to 6"));
    assert!(refusal(&options, &others).contains("other examples"));
}

#[test]
fn a_run_stops_early_with_its_best_weights_and_then_learns_coverage() {
    let (kind, options) = short_run();
    let options = Options { steps: None, rate: Some(0.05), coverage_steps: Some(5), ..options };
    let (train, dev) = (reports(4, 0), reports(8, 1));
    let trainer =
        finish(Trainer::new(&Settings::new(kind, &options).unwrap(), &train, &dev, 1).unwrap());
    let progress = trainer.progress();
    assert_eq!(trainer.stop_reason(), Some(StopReason::Converged));
    assert_eq!(progress.covered_from, Some(progress.steps - 5));
    let first: Vec<_> = progress.curve.iter().filter(|point| !point.covered).collect();
    let (before, last) = first.split_at(first.len() - 4);
    assert!(last.iter().all(|point| point.dev > before[before.len() - 1].dev - 0.002));

    let model = trainer.model().unwrap();
    let examples = super::examples(&model, &dev);
    let loss = model.loss(&Vec::from_iter(&examples), &mut crate::layers::Dropout::none());
    assert!((loss.scalar().unwrap() - progress.best.unwrap().dev).abs() < 1e-4);
}

#[test]
fn a_loss_that_is_not_finite_is_an_error() {
    for (kind, options) in variants() {
        let mut trainer = trainer(kind, &options, &reports(4, 0));
        trainer.advance().unwrap();
        let table =
            trainer.model.network.store.all.iter().find(|it| it.name == "embedding").unwrap();
        table.update(|values| values.fill(f32::NAN));
        assert_matches!(trainer.to_bytes(), Err(Error::NotFinite(1)));
        assert_matches!(
            trainer.advance(),
            Err(Error::NotFinite(2)),
            "{}",
            trainer.model.describe()
        );
    }
}

#[test]
fn a_damaged_or_newer_file_says_so() {
    let (kind, options) = short_run();
    let file = trainer(kind, &options, &reports(4, 0)).model().unwrap().to_bytes().unwrap();
    let changed = |at: usize, byte: u8| {
        let mut file = file.clone();
        file[at] = byte;
        Model::from_bytes(&file).err()
    };
    let find =
        |text: &[u8]| file.windows(text.len()).position(|it| it == text).unwrap() + text.len();
    assert_matches!(changed(find(br#"version\":"#), b'2'), Some(Error::Newer(2)));
    assert_matches!(changed(find(b"( start"), b'x'), Some(Error::Damaged(_)));
    assert_matches!(changed(file.len() - 1, 0x7f), Some(Error::Damaged(_)));
    for length in [0, 7, 100, file.len() - 1] {
        assert_matches!(Model::from_bytes(&file[..length]).err(), Some(Error::Damaged(_)));
    }
}

#[test]
fn a_file_that_lacks_a_parameter_is_refused() {
    let (kind, options) = short_run();
    let model = trainer(kind, &options, &reports(4, 0)).model().unwrap();
    let mut parameters = model.state_dict();
    parameters.remove("readout.bias");
    let file = crate::checkpoint::write(&model.config, parameters).unwrap();
    assert_matches!(Model::from_bytes(&file).err(), Some(Error::Damaged(cause)) if cause.contains("readout.bias"));
}
