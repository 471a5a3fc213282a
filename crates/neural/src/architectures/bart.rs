//! BART (Lewis et al. 2020).

use super::builder::{LayerNames, StackBuilder};
use super::config::{Config, Task};
use crate::error::Error;
use crate::layers::{Embedding, Head, Network, Stack};
use crate::weights::Loader;

/// Its position embeddings begin with two rows that are never used.
const FIRST_POSITION: usize = 2;

const ENCODER: LayerNames = LayerNames {
    self_attention: [
        "self_attn.q_proj",
        "self_attn.k_proj",
        "self_attn.v_proj",
        "self_attn.out_proj",
        "self_attn_layer_norm",
    ],
    cross_attention: None,
    up: &["fc1"],
    down: "fc2",
    norm: "final_layer_norm",
};
const DECODER: LayerNames = LayerNames {
    cross_attention: Some([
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
        let builder = StackBuilder {
            loader,
            width,
            heads,
            head_size: width / heads,
            ffn_size: size(&format!("{side}_ffn_dim"))?,
            activation: config.activation("activation_function", "gelu")?,
            epsilon: 1e-5,
            pre_norm: false,
        };
        let positions =
            loader.table(&format!("{side}.embed_positions"), window + FIRST_POSITION, width)?;
        let embedding = Embedding {
            words: loader.table(words, vocabulary, width)?,
            scale: if config.json["scale_embedding"] == true { (width as f32).sqrt() } else { 1.0 },
            positions: Some((positions, FIRST_POSITION)),
            token_types: None,
            norm: Some(builder.norm(&format!("{side}.layernorm_embedding"))?),
        };
        let layers =
            builder.layers(&format!("{side}.layers"), size(&format!("{side}_layers"))?, names)?;
        Ok::<_, Error>(Stack { embedding, layers, final_norm: None, heads: builder.heads() })
    };
    let head = || match task {
        Task::Embed => Ok(Head::None),
        Task::Classify => config.classifier(
            loader,
            width,
            ["classification_head.dense", "classification_head.out_proj"],
            f32::tanh,
        ),
        Task::Generate => {
            let bias = loader.tensors.shape("final_logits_bias");
            let bias = bias
                .map(|_| loader.tensors.read("final_logits_bias", &[vocabulary]))
                .transpose()?;
            let output = loader.linear(&[loader.first(&["lm_head", words])], width, vocabulary)?;
            Ok(Head::LanguageModel { output, scale: 1.0, bias: bias.unwrap_or_default() })
        }
    };
    let (head, encoder) = rayon::join(head, || stack("encoder", ENCODER));
    let (head, encoder) = (head?, encoder?);
    let decoder = (task != Task::Embed).then(|| stack("decoder", DECODER)).transpose()?;
    Ok(Network { encoder, decoder, head, window })
}
