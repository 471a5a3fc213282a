//! BART (Lewis et al. 2020).

use super::plan::{Names, Plan};
use super::{Config, Head, Network, Task};
use crate::error::Error;
use crate::layers::{Embedding, Stack};
use crate::weights::Loader;

/// Its tables of positions begin with two rows that are never used.
const FIRST_POSITION: usize = 2;

const ENCODER: Names = Names {
    own: [
        "self_attn.q_proj",
        "self_attn.k_proj",
        "self_attn.v_proj",
        "self_attn.out_proj",
        "self_attn_layer_norm",
    ],
    cross: None,
    up: &["fc1"],
    down: "fc2",
    norm: "final_layer_norm",
};
const DECODER: Names = Names {
    cross: Some([
        "encoder_attn.q_proj",
        "encoder_attn.k_proj",
        "encoder_attn.v_proj",
        "encoder_attn.out_proj",
        "encoder_attn_layer_norm",
    ]),
    ..ENCODER
};

pub fn build(config: &Config, loader: &Loader, task: Task) -> Result<Network, Error> {
    let size = |key: &str| config.size(&[key], None);
    let (width, vocabulary, window) =
        (size("d_model")?, size("vocab_size")?, size("max_position_embeddings")?);
    let words =
        loader.first(&["encoder.embed_tokens", "decoder.embed_tokens", "lm_head", "shared"]);
    let stack = |side: &str, names| {
        let heads = size(&format!("{side}_attention_heads"))?;
        let plan = Plan {
            loader,
            width,
            heads,
            head_size: width / heads,
            inner: size(&format!("{side}_ffn_dim"))?,
            activation: config.activation("activation_function", "gelu")?,
            epsilon: 1e-5,
            norm_first: false,
        };
        let positions =
            loader.table(&format!("{side}.embed_positions"), window + FIRST_POSITION, width)?;
        let embedding = Embedding {
            words: loader.table(words, vocabulary, width)?,
            scale: if config.json["scale_embedding"] == true { (width as f32).sqrt() } else { 1.0 },
            positions: Some((positions, FIRST_POSITION)),
            kinds: None,
            norm: Some(plan.norm(&format!("{side}.layernorm_embedding"))?),
        };
        let layers =
            plan.layers(&format!("{side}.layers"), size(&format!("{side}_layers"))?, names)?;
        Ok::<_, Error>(Stack { embedding, layers, last_norm: None, heads: plan.heads() })
    };
    let head = || match task {
        Task::Embed => Ok(Head::None),
        Task::Classify => config.classes(
            loader,
            width,
            ["classification_head.dense", "classification_head.out_proj"],
            f32::tanh,
        ),
        Task::Write => {
            let bias = loader.tensors.shape("final_logits_bias");
            let bias = bias
                .map(|_| loader.tensors.read("final_logits_bias", &[vocabulary]))
                .transpose()?;
            let map = loader.linear(&[loader.first(&["lm_head", words])], width, vocabulary)?;
            Ok(Head::Words { map, scale: 1.0, bias: bias.unwrap_or_default() })
        }
    };
    let (head, encoder) = rayon::join(head, || stack("encoder", ENCODER));
    let (head, encoder) = (head?, encoder?);
    let decoder = (task != Task::Embed).then(|| stack("decoder", DECODER)).transpose()?;
    Ok(Network { encoder, decoder, head, window })
}
