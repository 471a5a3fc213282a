//! Joining a fused operation to candle's graph.
//!
//! candle's own custom operations take three tensors at most and give one. Here each input passes through
//! a tap, the taps meet in one small tensor, and each output hangs from that. Going back, candle thus
//! hands over every output's gradient before it asks for any input's.

use std::cell::RefCell;
use std::ops::{Deref, Range};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLockReadGuard};

use candle_core::{
    CpuStorage, CustomOp1, Device, InplaceOp1, Layout, Result, Shape, Storage, Tensor, bail,
};

/// A lock's contents. A panic that poisoned it is on its way to the caller already.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A tensor's numbers, in place.
pub struct Values<'a>(RwLockReadGuard<'a, Storage>, Range<usize>);

impl Deref for Values<'_> {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        match &*self.0 {
            Storage::Cpu(CpuStorage::F32(all)) => &all[self.1.clone()],
            _ => unreachable!("only the CPU's tensors are fused"),
        }
    }
}

pub fn values(tensor: &Tensor) -> Result<Values<'_>> {
    let (storage, layout) = tensor.storage_and_layout();
    let Some((start, end)) = layout.contiguous_offsets() else { bail!("a tensor has gaps") };
    Ok(Values(storage, start..end))
}

/// Changes the numbers of a tensor that owns all of its storage.
pub fn edit(tensor: &Tensor, change: impl FnMut(&mut [f32]) -> Result<()>) -> Result<()> {
    struct Edit<F>(RefCell<F>);
    impl<F: FnMut(&mut [f32]) -> Result<()>> InplaceOp1 for Edit<F> {
        fn name(&self) -> &'static str {
            "edit"
        }

        fn cpu_fwd(&self, storage: &mut CpuStorage, _: &Layout) -> Result<()> {
            let CpuStorage::F32(values) = storage else { bail!("weights are 32-bit floats") };
            self.0.borrow_mut()(values)
        }
    }
    tensor.inplace_op1(&Edit(RefCell::new(change)))
}

/// Several inputs side by side, outside the graph.
pub struct Joined {
    pub tensor: Tensor,
    widths: Vec<usize>,
}

impl Joined {
    pub fn new(inputs: &[&Tensor]) -> Result<Self> {
        let parts: Vec<_> = inputs.iter().map(|input| input.detach()).collect();
        let widths = inputs.iter().map(|input| input.dim(1)).collect::<Result<_>>()?;
        Ok(Self { tensor: Tensor::cat(&parts, 1)?, widths })
    }

    /// Each input's part of a gradient.
    pub fn split(&self, gradient: Vec<f32>) -> Vec<Vec<f32>> {
        if self.widths.len() == 1 {
            return vec![gradient];
        }
        let (whole, mut end) = (self.widths.iter().sum(), 0);
        let part = |&width: &usize| {
            end += width;
            Vec::from_iter(gradient.chunks(whole).map(|row| &row[end - width..end])).concat()
        };
        self.widths.iter().map(part).collect()
    }
}

type Backward = Box<dyn FnOnce(&[&[f32]]) -> Result<Vec<Vec<f32>>> + Send>;

struct Node {
    backward: Option<Backward>,
    /// Each output's size, and its gradient if the loss depends on it.
    outputs: Vec<(usize, Option<Tensor>)>,
    inputs: Vec<Vec<f32>>,
}

/// Makes tensors of results, each given with its width, that were computed from `inputs`.
///
/// `backward` turns the outputs' gradients into the inputs'. It leaves out those at the end that it
/// gathers by itself: such an input is listed only so that candle comes to it later.
pub fn record<const N: usize>(
    inputs: &[&Tensor],
    outputs: [(Vec<f32>, usize); N],
    backward: impl FnOnce([&[f32]; N]) -> Result<Vec<Vec<f32>>> + Send + 'static,
) -> Result<[Tensor; N]> {
    let node = Arc::new(Mutex::new(Node {
        backward: Some(Box::new(|given| backward(std::array::from_fn(|at| given[at])))),
        outputs: outputs.iter().map(|(values, _)| (values.len(), None)).collect(),
        inputs: Vec::new(),
    }));
    let tracked = inputs.iter().enumerate().filter(|(_, input)| input.track_op());
    let taps = tracked.map(|(index, input)| input.apply_op1(Tap(node.clone(), index)));
    let taps = taps.collect::<Result<Vec<_>>>()?;
    let hub = if taps.is_empty() { None } else { Some(Tensor::cat(&taps, 0)?) };
    let made = outputs.into_iter().enumerate().map(|(index, (values, width))| {
        let shape = Shape::from((values.len() / width, width));
        match &hub {
            Some(hub) => hub.apply_op1(Outlet(node.clone(), index, Mutex::new(values), shape)),
            None => Tensor::from_vec(values, shape, &Device::Cpu),
        }
    });
    Ok(made.collect::<Result<Vec<_>>>()?.try_into().expect("there is a tensor for each output"))
}

struct Tap(Arc<Mutex<Node>>, usize);

impl CustomOp1 for Tap {
    fn name(&self) -> &'static str {
        "tap"
    }

    fn cpu_fwd(&self, _: &CpuStorage, _: &Layout) -> Result<(CpuStorage, Shape)> {
        Ok((CpuStorage::F32(vec![0.0]), 1.into()))
    }

    fn bwd(&self, input: &Tensor, _: &Tensor, _: &Tensor) -> Result<Option<Tensor>> {
        let mut node = locked(&self.0);
        if let Some(backward) = node.backward.take() {
            let or_zeros = |(size, gradient): (usize, Option<Tensor>)| {
                gradient.map_or_else(|| Tensor::zeros(size, input.dtype(), &Device::Cpu), Ok)
            };
            let given = node.outputs.drain(..).map(or_zeros).collect::<Result<Vec<_>>>()?;
            let given = given.iter().map(values).collect::<Result<Vec<_>>>()?;
            node.inputs = backward(&Vec::from_iter(given.iter().map(Deref::deref)))?;
        }
        match node.inputs.get_mut(self.1).map(std::mem::take) {
            Some(gradient) => Tensor::from_vec(gradient, input.shape(), &Device::Cpu).map(Some),
            None if input.is_variable() => Ok(None),
            None => input.zeros_like().map(Some),
        }
    }
}

struct Outlet(Arc<Mutex<Node>>, usize, Mutex<Vec<f32>>, Shape);

impl CustomOp1 for Outlet {
    fn name(&self) -> &'static str {
        "outlet"
    }

    fn cpu_fwd(&self, _: &CpuStorage, _: &Layout) -> Result<(CpuStorage, Shape)> {
        Ok((CpuStorage::F32(std::mem::take(&mut locked(&self.2))), self.3.clone()))
    }

    fn bwd(&self, hub: &Tensor, _: &Tensor, gradient: &Tensor) -> Result<Option<Tensor>> {
        locked(&self.0).outputs[self.1].1 = Some(gradient.contiguous()?);
        hub.zeros_like().map(Some)
    }
}
