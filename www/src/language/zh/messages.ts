// Faults and remarks in Simplified Chinese. They are model-written.

import { type Catalogue, PASTED } from "../catalogue";

const at = (count: number, line: number): string => `${count === 1 ? "" : "最早"}在第 ${line} 行`;

export const sentence = (clause: string): string => `${clause}。`;

const ORIGINS = {
  official: "PyTorch 官方教程",
  bentrevett: "bentrevett/pytorch-seq2seq",
  d2l: "《动手学深度学习》",
  earlier_d2l: "1.0 版之前的《动手学深度学习》",
};
const SUPPORTED =
  "Unrolled 可以导入：PyTorch 官方教程的 GRU，带不带注意力（Wa、Ua、Va）均可；bentrevett/pytorch-seq2seq 的三个循环模型；《动手学深度学习》的 seq2seq 和 Bahdanau 模型";

export const MESSAGES: Catalogue = {
  // A run
  empty_text: "没有可翻译的内容",
  too_many_characters: ({ count, limit }) => `文本有 ${count} 个字符，上限是 ${limit}`,
  too_many_tokens: ({ count, limit }) => `文本有 ${count} 个词元，上限是 ${limit}`,
  no_token: ({ word }) => `模型没有“${word}”对应的词元，也没有表示未知词的词元`,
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
  not_deletable: "不能删除标记开头或结尾的词元",

  // A model file
  model_file: ({ cause }) => `这不是可用的模型文件：${cause}`,
  file_too_large: ({ mib }) => `它超过了 ${mib} MiB 的上限`,
  file_cut_off: "它的长度与文件头不符，可能已被截断",
  not_safetensors: ({ detail }) => `它不是 safetensors 文件（${detail}）`,
  metadata_missing: ({ key }) => `它的元数据中没有 \`${key}\``,
  metadata_unreadable: ({ key, detail }) => `它的 \`${key}\` 无法读取（${detail}）`,
  unknown_format: ({ format, newest }) =>
    `它的格式版本是 ${format}，而当前版本最高只能读取格式 ${newest}`,
  bad_tokenizer: ({ key, cause }) => `它的 \`${key}\` 无法使用：${cause}`,
  size_too_small: ({ name, size, least }) => `它的 \`${name}\` 是 ${size}，至少应为 ${least}`,
  size_too_large: ({ name, size }) => `它的 \`${name}\` 是 ${size}，超出了文件所能容纳的大小`,
  unknown_config_key: ({ key }) => `它的 \`config\` 中有当前版本不认识的键 \`${key}\``,
  bad_options: ({ cause }) => `在它的 \`config\` 中，${cause}`,
  needs_attention: ({ option }) => `\`${option}\` 要求 \`context\` 为 \`attention\``,
  needs_transformer: ({ option }) => `\`${option}\` 要求 \`cell\` 为 \`transformer\``,
  not_for_transformer: ({ option }) => `Transformer 不能使用 \`${option}\` 的这个值`,
  needs_t5: ({ option }) => `\`${option}\` 要求 \`form\` 为 \`t5\``,
  heads_do_not_divide: "未给出 `head_size` 时，`embedding` 必须是 `heads` 的整数倍",
  buckets: "`buckets` 至少为 4，且 `max_distance` 必须大于 `buckets` 的一半",
  needs_one_vocabulary: "`copies` 和 `shared` 要求两个分词器的词元和编号完全相同",
  input_feeding_needs_after: "`input_feeding` 要求 `attends` 为 `after`",
  not_together: ({ option, other }) => `\`${option}\` 不能与 \`${other}\` 的这个值同时使用`,
  padded_length: ({ limit }) => `源句填充后的长度必须在 1 到 ${limit} 之间`,
  tied_sizes_differ: "它的输出层与嵌入共享权重，但 `hidden` 与 `embedding` 不相等",
  tensor_missing: ({ name }) => `缺少张量 \`${name}\``,
  tensor_shape: ({ name, found, expected }) =>
    `张量 \`${name}\` 的形状是 [${found.join(", ")}]，应为 [${expected.join(", ")}]`,
  tensor_type: ({ name, found }) => `张量 \`${name}\` 的类型是 ${found}，应为 F32`,
  tensor_not_finite: ({ name }) => `张量 \`${name}\` 含有 NaN 或无穷大`,
  tensor_unused: ({ name }) => `它的 \`config\` 中没有张量 \`${name}\` 的位置`,
  invalid_tokenizer: ({ detail }) => `它不是有效的分词器（${detail}）`,
  malformed_tokenizer_part: ({ part }) => `它的 \`${part}\` 格式有误`,
  vocabulary_size: ({ found, expected }) => `它有 ${found} 个词元，而模型有 ${expected} 个`,
  missing_token_id: ({ id }) => `它没有编号为 ${id} 的词元`,

  // A PyTorch model
  unreadable_weights: ({ file, detail }) => `${file} 无法作为 state_dict 读取（${detail}）`,
  weights_too_large: ({ mib, limit }) => `这个模型的参数占 ${mib} MiB，而上限是 ${limit} MiB`,
  lora_adapter: "这些权重带有 LoRA 适配器；请用 `merge_and_unload()` 把它合并进模型，再保存结果",
  unknown_model: ({ found }) => `Unrolled 不认识这个模型：它含有 ${found}。${SUPPORTED}`,
  fixed_length_attention: `这是 PyTorch 教程的旧版解码器，它的 \`attn\` 和 \`attn_combine\` 只能对固定数量的位置加权。${SUPPORTED}`,
  extra_tensor: ({ origin, name }) =>
    `它与 ${ORIGINS[origin]} 的模型相似，但多了 \`${name}\`。${SUPPORTED}`,
  other_wiring: ({ origin, cause }) =>
    `它与 ${ORIGINS[origin]} 的模型相似，但${cause}。${SUPPORTED}`,
  several_models: ({ prefixes }) =>
    `其中有多个模型，分别在 ${JSON.stringify(prefixes)} 之下；请只保存一个`,
  no_encoder: "这是解码器的权重；请再添加编码器的权重",
  no_decoder: "这是编码器的权重；请再添加解码器的权重",
  no_padding: ({ origin }) => `${ORIGINS[origin]} 的模型不填充源句，所以不能指定填充长度`,
  needs_vocabularies:
    "这些 PyTorch 权重需要两个词表；请再添加源语言和目标语言的词表（.json 或 .txt）",
  which_vocabulary: ({ first, second }) =>
    `无法判断 ${first} 和 ${second} 中哪个是源语言的词表；请在文件名中加上“source”或“target”`,
  unreadable_vocabulary: ({ file, detail }) =>
    `${file} 不是词表（${detail}）；请用 UTF-8 每行写一个词元，或在 .json 文件中给出词元列表或词元与编号的映射`,
  vocabulary_rows: ({ file, tokens, table, rows }) =>
    `${file} 有 ${tokens} 个词元，而 \`${table}\` 有 ${rows} 行`,
  id_without_token: ({ file, id }) => `${file} 没有编号为 ${id} 的词元`,
  token_twice: ({ file, token }) => `${file} 中 ${JSON.stringify(token)} 出现了两次`,
  no_special_token: ({ file, token }) => `${file} 中没有 ${token}`,

  // A file of pairs
  in_file: ({ file, cause }) => `${file === PASTED ? "粘贴的文本" : file}：${cause}`,
  file_count: "请提供一个表格，或两个逐行对应的文件",
  unreadable_file: ({ detail }) => `无法读取（${detail}）`,
  broken_gzip: ({ detail }) => `无法解压（${detail}）`,
  too_much_text: ({ mib }) => `其中的文本超过 ${mib} MiB`,
  line_too_long: ({ line, kib }) => `第 ${line} 行超过了 ${kib} KiB 的上限`,
  not_utf8: ({ line }) =>
    `第 ${line} 行不是 UTF-8；请将文件另存为 UTF-8 文本，或在 Excel 中另存为“CSV UTF-8”`,
  workbook:
    "它是工作簿或压缩包，不是文本；请在 Excel 中将工作表另存为“CSV UTF-8”，或在 Anki 中导出为纯文本格式的笔记",
  unequal_lines: ({ first, first_lines, second, second_lines, line }) =>
    `${first} 有 ${first_lines} 行，${second} 有 ${second_lines} 行，所以第 ${line} 行没有对应的行`,
  two_tables: ({ first, second }) =>
    `${first} 和 ${second} 都是句对表格；请只提供其中一个，或将它们合并`,
  plain_text: "它看起来是纯文本而不是表格；请同时提供它的译文文件，或指明各列之间的分隔符",
  ambiguous_separator: "逗号和分号都能分开各行；请指明分隔符",
  open_quote: ({ line }) => `第 ${line} 行的引号没有闭合；请闭合或删除它`,
  no_pairs: ({ source_column, target_column }) =>
    `没有一行在第 ${source_column} 列和第 ${target_column} 列都有文字；每行需要源句和目标句，中间用制表符、逗号或分号隔开`,
  pairs_too_large: ({ mib }) => `页面最多接受 ${mib} MiB 的句对；“unrolled train”可以处理更多`,
  too_many_pairs: ({ count, limit }) =>
    `共有 ${count} 个句对，而页面最多接受 ${limit} 个；“unrolled train”可以处理更多`,

  // Remarks on how a table was read
  numbering_column: ({ source_column, target_column }) =>
    `第 1 列看起来是行号，所以句对取自第 ${source_column} 列和第 ${target_column} 列`,
  header: ({ line }) => `第 ${line} 行是列名，所以句对从它的下方开始`,
  skipped_one_sided: ({ count, line }) =>
    `跳过了 ${count} 行缺少源句或目标句的数据，${at(count, line)}`,
  skipped_extra_fields: ({ count, line }) =>
    `跳过了 ${count} 行字段多于其他行的数据，${at(count, line)}`,
  skipped_comments: ({ count, line }) => `跳过了 ${count} 行以 # 开头的注释，${at(count, line)}`,
  skipped_too_long: ({ count, kib, line }) =>
    `跳过了 ${count} 行超过 ${kib} KiB 的数据，${at(count, line)}`,
  carriage_return: ({ line }) => `第 ${line} 行中间有一个回车符，已按空格读取`,
  spreadsheet_quotes: ({ line }) =>
    `第 ${line} 行的引号像是电子表格加上的，但其他行的引号不是，所以所有引号都按普通文字保留`,

  // Training
  layer_count: ({ limit }) => `\`layers\` 必须在 1 到 ${limit} 之间`,
  layer_size: ({ limit }) => `\`embedding\` 和 \`hidden\` 必须在 1 到 ${limit} 之间`,
  setting_size: ({ name, limit }) => `\`${name}\` 必须在 1 到 ${limit} 之间`,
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
  cannot_resume: ({ number }) =>
    `训练 ${number} 无法继续，因为保存的句对或检查点已丢失或不匹配；它的模型仍然可以打开`,
  trainer_not_downloaded: "训练器下载失败；请重试",

  // Workers and downloads
  unexpected: ({ detail }) => detail,
  engine_stopped: ({ cause }) => `引擎已停止：${cause}`,
  no_answer: "它不再响应",
  script_not_loaded: "它的脚本没能加载",
  gpu_differs: "它对预热句子算出的数值与 CPU 不一致",
  gpu_lost: "GPU 设备丢失",
  no_such_model: ({ model }) => `没有模型 ${model}`,
  model_not_opened: ({ model, cause }) => `模型 ${model} 没能打开：${cause}`,
  model_not_downloaded: ({ model, cause }) => `模型 ${model} 下载失败：${cause}`,
  server_status: ({ status }) => `服务器返回了 ${status}`,
  connection_failed: "连接失败",

  // Opening and saving
  file_not_opened: ({ file, cause }) => `没能打开 ${file}：${cause}`,
  needs_photo: "这个模型描述照片，不读文字",
  needs_text: "这个模型读文字，不看照片",
  photo_size: "照片必须是 224 × 224 个像素，每个像素三个字节",
  not_for_photos: ({ option }) => `描述照片的模型不能使用 \`${option}\` 的这个值`,
  not_a_picture: "它已损坏，或者不是这个浏览器能读取的图片。所有浏览器都能读取 JPEG、PNG 和 WebP",
  picture_cut_short: "文件不完整；请重新复制或下载",
  too_many_pixels: ({ width, height, megapixels }) =>
    `它有 ${width} × ${height} 个像素，而上限是 ${megapixels} 百万像素；请另存一张小一些的`,
  no_such_photo: ({ file }) =>
    `这个链接需要照片 ${file}。链接里不包含照片，这个浏览器里也没有这张照片`,
  photo_not_downloaded: "照片未能下载",
  no_photo_model: "本站不能描述照片：构建网站时无法连接到存放编码器的 Hugging Face Hub",
  not_a_trace: "它不是当前版本能读取的轨迹文件",
  picture_failed: ({ cause }) => `无法生成图片：${cause}`,

  // Working offline
  not_all_fetched: ({ cause }) => `没能全部下载：${cause}`,
  storage_full: "浏览器的存储空间已满",
  fetch_failed: "连接失败，或者服务器上是另一个版本",

  // Slides
  deck_link_not_opened: ({ cause }) => `没能打开这个链接里的课件：${cause}`,
  not_a_deck: "它不是一份课件",
  deck_damaged: "它已损坏或不完整。请重新索取",
  deck_newer: "它是用更新版本的 Unrolled 制作的",
  deck_too_large: ({ mib }) => `一份课件最大为 ${mib} MiB`,
  too_many_slides: ({ most }) => `一份课件最多有 ${most} 张幻灯片`,
  slide_too_long: ({ key, most }) =>
    `幻灯片的${{ title: "标题", text: "文字", question: "问题", answer: "答案", view: "图的链接" }[key]}最多有 ${most} 个字符`,
};
