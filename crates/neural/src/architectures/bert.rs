//! BERT (Devlin et al. 2019), and RoBERTa, XLM-R and DistilBERT, which have the same layers.

use super::builder::{LayerNames, StackBuilder};
use super::config::{Config, Task};
use crate::error::Error;
use crate::layers::{Embedding, Head, Network, Stack};
use crate::weights::Loader;

const BERT: LayerNames = LayerNames {
    self_attention: [
        "attention.self.query",
        "attention.self.key",
        "attention.self.value",
        "attention.output.dense",
        "attention.output.LayerNorm",
    ],
    cross_attention: None,
    up: &["intermediate.dense"],
    down: "output.dense",
    norm: "output.LayerNorm",
};
const DISTILBERT: LayerNames = LayerNames {
    self_attention: [
        "attention.q_lin",
        "attention.k_lin",
        "attention.v_lin",
        "attention.out_lin",
        "sa_layer_norm",
    ],
    cross_attention: None,
    up: &["ffn.lin1"],
    down: "ffn.lin2",
    norm: "output_layer_norm",
};

pub fn build(config: &Config, loader: &Loader, task: Task) -> Result<Network, Error> {
    if config.json["position_embedding_type"].as_str().is_some_and(|kind| kind != "absolute") {
        return Err(config.unsupported("position_embedding_type"));
    }
    let family = config.json["model_type"].as_str().unwrap_or_default();
    let (is_distilled, is_roberta) = (family == "distilbert", family.ends_with("roberta"));
    let size = |keys: &[&str]| config.size(keys, None);
    let (width, heads) =
        (size(&["hidden_size", "dim"])?, size(&["num_attention_heads", "n_heads"])?);
    let builder = StackBuilder {
        loader,
        width,
        heads,
        head_size: width / heads,
        ffn_size: size(&["intermediate_size", "hidden_dim"])?,
        activation: config
            .activation(if is_distilled { "activation" } else { "hidden_act" }, "gelu")?,
        epsilon: config.json["layer_norm_eps"].as_f64().unwrap_or(1e-12) as f32,
        pre_norm: false,
    };
    let head = match task {
        Task::Classify if is_distilled => {
            config.classifier(loader, width, ["pre_classifier", "classifier"], |x| x.max(0.0))?
        }
        Task::Classify if is_roberta => config.classifier(
            loader,
            width,
            ["classifier.dense", "classifier.out_proj"],
            f32::tanh,
        )?,
        Task::Classify => {
            config.classifier(loader, width, ["pooler.dense", "classifier"], f32::tanh)?
        }
        _ => Head::None,
    };
    let table =
        |name: &str, rows| loader.table(&format!("embeddings.{name}_embeddings"), rows, width);
    // RoBERTa numbers positions from the one after its padding token's.
    let first = if is_roberta { config.size(&["pad_token_id"], Some(1))? + 1 } else { 0 };
    let positions = size(&["max_position_embeddings"])?;
    let token_types =
        (!is_distilled).then(|| table("token_type", config.size(&["type_vocab_size"], Some(2))?));
    let embedding = Embedding {
        words: table("word", size(&["vocab_size"])?)?,
        scale: 1.0,
        positions: Some((table("position", positions)?, first)),
        token_types: token_types.transpose()?,
        norm: Some(builder.norm("embeddings.LayerNorm")?),
    };
    let (name, names) =
        if is_distilled { ("transformer.layer", DISTILBERT) } else { ("encoder.layer", BERT) };
    let layers = builder.layers(name, size(&["num_hidden_layers", "n_layers"])?, names)?;
    let encoder = Stack { embedding, layers, final_norm: None, heads: builder.heads() };
    Ok(Network { encoder, decoder: None, head, window: positions.saturating_sub(first) })
}
