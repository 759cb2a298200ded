// Faults and remarks in Simplified Chinese. They are model-written.

import type { Catalogue } from "../catalogue";

export const sentence = (clause: string): string => `${clause}。`;

export const MESSAGES: Catalogue = {
  // A run
  empty_text: "没有可翻译的内容",
  too_many_characters: ({ count, limit }) => `文本有 ${count} 个字符，上限是 ${limit}`,
  too_many_tokens: ({ count, limit }) => `文本有 ${count} 个词元，上限是 ${limit}`,
  beam_width: ({ width, limit }) => `束宽是 ${width}，必须在 1 到 ${limit} 之间`,
  in_other_sentence: ({ cause }) => `在另一个句子中，${cause}`,
  tokenizer: ({ detail }) => `分词器出错：${detail}`,
  overflow: "模型的数值溢出，没有任何词元具有概率",
  device: ({ detail }) => `设备出错：${detail}`,
  length_penalty: "长度惩罚必须是一个数",
  temperature: "温度必须在 0.001 到 1000 之间",
  attention_weight: "注意力权重必须在 0 到 1 之间",
  forced_token: "指定的词元不是此模型能输出的",
  all_hidden: "注意力至少需要一个未被隐藏的源词元",

  // A query
  malformed: ({ detail }) => `引擎无法读取该请求（${detail}）`,
  in_reference: ({ cause }) => `在参考译文中，${cause}`,
  no_such_token: "词表中没有这个词元",
  no_such_unit: "模型没有这一维",
  no_such_score: "模型没有这个注意力得分",
  unequal_vectors: "投影需要维数相同的向量",
  not_deletable: "只能删除 <sos> 与 <eos> 之间的词元",

  // A model file
  model_file: ({ cause }) => `这不是可用的模型文件：${cause}`,
  file_too_large: ({ mib }) => `它超过了 ${mib} MiB 的上限`,
  file_cut_off: "它的长度与文件头不符，可能已被截断",
  not_safetensors: ({ detail }) => `它不是 safetensors 文件（${detail}）`,
  metadata_missing: ({ key }) => `它的元数据中没有 \`${key}\``,
  metadata_unreadable: ({ key, detail }) => `它的 \`${key}\` 无法读取（${detail}）`,
  unknown_format: ({ format, newest }) =>
    `它的格式版本是 ${format}，而当前版本最高只能读取格式 ${newest}`,
  size_too_small: ({ name, size, least }) => `它的 \`${name}\` 是 ${size}，至少应为 ${least}`,
  size_too_large: ({ name, size }) => `它的 \`${name}\` 是 ${size}，超出了文件所能容纳的大小`,
  unknown_config_key: ({ key }) => `它的 \`config\` 中有当前版本不认识的键 \`${key}\``,
  bad_options: ({ cause }) => `在它的 \`config\` 中，${cause}`,
  needs_attention: ({ option }) => `\`${option}\` 要求 \`context\` 为 \`attention\``,
  input_feeding_needs_after: "`input_feeding` 要求 `attends` 为 `after`",
  tied_sizes_differ: "它的输出层与嵌入共享权重，但 `hidden` 与 `embedding` 不相等",
  tensor_missing: ({ name }) => `缺少张量 \`${name}\``,
  tensor_shape: ({ name, found, expected }) =>
    `张量 \`${name}\` 的形状是 [${found.join(", ")}]，应为 [${expected.join(", ")}]`,
  tensor_type: ({ name, found }) => `张量 \`${name}\` 的类型是 ${found}，应为 F32`,
  tensor_not_finite: ({ name }) => `张量 \`${name}\` 含有 NaN 或无穷大`,
  tensor_unused: ({ name }) => `它的 \`config\` 中没有张量 \`${name}\` 的位置`,
  bad_tokenizer: ({ key, cause }) => `它的 \`${key}\` ${cause}`,

  // A file of pairs
  pairs: ({ detail }) => detail,
  pairs_too_large: ({ mib }) => `页面最多接受 ${mib} MiB 的句对；“unrolled train”可以处理更多`,
  too_many_pairs: ({ count, limit }) =>
    `共有 ${count} 个句对，而页面最多接受 ${limit} 个；“unrolled train”可以处理更多`,

  // Training
  layer_count: ({ limit }) => `\`layers\` 必须在 1 到 ${limit} 之间`,
  layer_size: ({ limit }) => `\`embedding\` 和 \`hidden\` 必须在 1 到 ${limit} 之间`,
  tied_needs_equal_sizes: "共享权重且没有上下文的模型要求 `embedding` 与 `hidden` 相等",
  vocab_size: "`vocab` 必须大于 4",
  max_tokens: ({ limit }) => `\`max_tokens\` 必须在 1 到 ${limit} 之间`,
  updates_and_epochs: "`updates` 和 `epochs` 只能指定其中一个",
  no_updates: "`updates` 和 `epochs` 至少应为 1",
  batch_tokens: "`batch_tokens` 必须在 1 到 100,000 之间",
  rate_or_clip: "`rate` 和 `clip` 必须大于 0",
  regularisation: "`dropout`、`label_smoothing` 和 `weight_decay` 必须不小于 0 且小于 1",
  teacher_forcing: "`teacher_forcing` 必须在 0 到 1 之间",
  forget_bias: "`forget_bias` 必须是一个数",
  model_too_large: "模型将超过模型文件的大小上限",
  too_few_pairs: "训练至少需要两个源句不同、且不超过词元上限的句对",
  diverged: ({ update }) =>
    `第 ${update} 次更新后损失不再是有限值，训练已停在最后一组正常的权重上；请尝试更低的学习率`,
  trainer_stopped: "训练器已停止；本次训练保留了最后一次保存的权重",
  trainer_not_downloaded: "训练器下载失败；请重试",

  // Workers and downloads
  unexpected: ({ detail }) => detail,
  engine_stopped: ({ cause }) => `引擎已停止：${cause}`,
  no_answer: "它不再响应",
  script_not_loaded: "它的脚本没能加载",
  gpu_lost: "GPU 设备丢失",
  no_such_model: ({ model }) => `没有模型 ${model}`,
  model_not_opened: ({ model, cause }) => `模型 ${model} 没能打开：${cause}`,
  model_not_downloaded: ({ model, cause }) => `模型 ${model} 下载失败：${cause}`,
  server_status: ({ status }) => `服务器返回了 ${status}`,
  connection_failed: "连接失败",

  // Opening and saving
  file_not_opened: ({ file, cause }) => `没能打开 ${file}：${cause}`,
  not_a_trace: "它不是当前版本能读取的轨迹文件",
  picture_failed: ({ cause }) => `无法生成图片：${cause}`,

  // Working offline
  not_all_fetched: ({ cause }) => `没能全部下载：${cause}`,
  storage_full: "浏览器的存储空间已满",
  fetch_failed: "连接失败，或者服务器上是另一个版本",
};
