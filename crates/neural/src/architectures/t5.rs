//! T5 (Raffel et al. 2020), with the gated layers of version 1.1 and Flan.

use super::builder::{LayerNames, StackBuilder};
use super::config::{Config, Task};
use crate::error::Error;
use crate::layers::{Embedding, Head, Heads, Network, RelativeBias, Stack};
use crate::weights::Loader;

const ENCODER: LayerNames = LayerNames {
    self_attention: [
        "layer.0.SelfAttention.q",
        "layer.0.SelfAttention.k",
        "layer.0.SelfAttention.v",
        "layer.0.SelfAttention.o",
        "layer.0.layer_norm",
    ],
    cross_attention: None,
    up: &["layer.1.DenseReluDense.wi"],
    down: "layer.1.DenseReluDense.wo",
    norm: "layer.1.layer_norm",
};
const DECODER: LayerNames = LayerNames {
    self_attention: ENCODER.self_attention,
    cross_attention: Some([
        "layer.1.EncDecAttention.q",
        "layer.1.EncDecAttention.k",
        "layer.1.EncDecAttention.v",
        "layer.1.EncDecAttention.o",
        "layer.1.layer_norm",
    ]),
    up: &["layer.2.DenseReluDense.wi"],
    down: "layer.2.DenseReluDense.wo",
    norm: "layer.2.layer_norm",
};
const GATED: [LayerNames; 2] = [
    LayerNames { up: &["layer.1.DenseReluDense.wi_0", "layer.1.DenseReluDense.wi_1"], ..ENCODER },
    LayerNames { up: &["layer.2.DenseReluDense.wi_0", "layer.2.DenseReluDense.wi_1"], ..DECODER },
];

pub fn build(config: &Config, loader: &Loader, task: Task) -> Result<Network, Error> {
    let size = |key: &str| config.size(&[key], None);
    let (width, vocabulary) = (size("d_model")?, size("vocab_size")?);
    let builder = StackBuilder {
        loader,
        width,
        heads: size("num_heads")?,
        head_size: size("d_kv")?,
        ffn_size: size("d_ff")?,
        activation: config.activation("feed_forward_proj", "relu")?,
        epsilon: config.json["layer_norm_epsilon"].as_f64().unwrap_or(1e-6) as f32,
        pre_norm: true,
    };
    let is_gated =
        config.json["feed_forward_proj"].as_str().is_some_and(|name| name.starts_with("gated"));
    let [encoder_names, decoder_names] = if is_gated { GATED } else { [ENCODER, DECODER] };
    let words = loader.first(&["encoder.embed_tokens", "shared"]);
    let buckets = config.size(&["relative_attention_num_buckets"], Some(32))?;
    let max_distance = config.size(&["relative_attention_max_distance"], Some(128))?;
    let stack = |side: &str, layers: &[&str], names: LayerNames| {
        let table = format!("{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight");
        let table = loader.tensors.read(&table, &[buckets, builder.heads])?;
        let bias =
            RelativeBias::new(&table, builder.heads, max_distance, names.cross_attention.is_none());
        let words = loader.table(words, vocabulary, width)?;
        Ok::<_, Error>(Stack {
            embedding: Embedding {
                words,
                scale: 1.0,
                positions: None,
                token_types: None,
                norm: None,
            },
            layers: builder.layers(&format!("{side}.block"), config.size(layers, None)?, names)?,
            final_norm: Some(builder.norm(&format!("{side}.final_layer_norm"))?),
            heads: Heads { bias: Some(bias), ..builder.heads() },
        })
    };
    let encoder = stack("encoder", &["num_layers"], encoder_names)?;
    // Its positions have no limit, but it was trained on no more than this.
    let window = config.size(&["n_positions"], Some(512))?;
    if task != Task::Generate {
        return Ok(Network { encoder, decoder: None, head: Head::None, window });
    }
    let scales = ["scale_decoder_outputs", "tie_word_embeddings"]
        .iter()
        .find_map(|key| config.json[key].as_bool());
    let head = Head::LanguageModel {
        output: loader.linear(&[loader.first(&["lm_head", words])], width, vocabulary)?,
        scale: if scales == Some(false) { 1.0 } else { (width as f32).sqrt().recip() },
        bias: Vec::new(),
    };
    let decoder = stack("decoder", &["num_decoder_layers", "num_layers"], decoder_names)?;
    Ok(Network { encoder, decoder: Some(decoder), head, window })
}
