// Errors and remarks in Simplified Chinese. They are model-written.

const ENGINE = {
  "a forced token is not one that this model can put out": "指定的词元不是此模型能输出的",
  "a projection needs vectors of one size": "投影需要维数相同的向量",
  "an attention weight must be from 0 to 1": "注意力权重必须在 0 到 1 之间",
  "attention needs one source token that is not hidden": "注意力至少需要一个未被隐藏的源词元",
  "cannot be read ({error})": "无法读取（{error}）",
  "commas and semicolons divide its rows equally well; say which is the separator":
    "逗号和分号都能分开各行；请指明分隔符",
  "give one table, or two aligned files": "请提供一个表格，或两个逐行对应的文件",
  "has no token with the id {id}": "没有编号为 {id} 的词元",
  "has {held} tokens, but the model has {size}": "有 {held} 个词元，而模型有 {size} 个",
  "in {0}, {1}": "在{0}中，{1}",
  "it cannot be unzipped ({0})": "无法解压（{0}）",
  "it has format {format}, and this version reads format {FORMAT}":
    "它的格式版本是 {format}，而当前版本读取的是格式 {FORMAT}",
  "it is not a safetensors file ({other})": "它不是 safetensors 文件（{other}）",
  "it is not as long as its header says, so it may have been cut off":
    "它的长度与文件头不符，可能已被截断",
  "it is over the limit of {mib} MiB": "它超过了 {mib} MiB 的上限",
  "it unzips to over {mib} MiB": "解压后超过 {mib} MiB",
  "its `card` cannot be read ({error})": "它的 `card` 无法读取（{error}）",
  "its `config` cannot be read ({error})": "它的 `config` 无法读取（{error}）",
  "its `config` has no place for the tensor `{name}`": "它的 `config` 中没有张量 `{name}` 的位置",
  "its `{key}` {cause}": "它的 `{key}` {cause}",
  "its `{name}` is {size}, and must be at least {least}":
    "它的 `{name}` 是 {size}，至少应为 {least}",
  "its `{name}` is {size}, more than the file can hold":
    "它的 `{name}` 是 {size}，超出了文件所能容纳的大小",
  "its metadata has no `{key}`": "它的元数据中没有 `{key}`",
  "its output layer is tied, but `hidden` and `embedding` differ":
    "它的输出层与嵌入共享权重，但 `hidden` 与 `embedding` 不相等",
  "line {0} is not UTF-8; save the file as UTF-8": "第 {0} 行不是 UTF-8；请将文件另存为 UTF-8",
  "line {0} opens a quote that runs on into the next rows; close it or double it":
    "第 {0} 行的引号没有闭合，延续到了后面几行；请闭合它或写成两个引号",
  "line {line} is quoted as a spreadsheet would quote it, but between tabs quotes are ordinary text; if they are not meant, save the table as CSV":
    "第 {line} 行的引号像是电子表格加上的，但在制表符之间引号只是普通文字；若非本意，请将表格另存为 CSV",
  "no row has text in columns {0} and {1}; a row needs a source and a target, with a tab, a comma or a semicolon between them":
    "没有一行在第 {0} 列和第 {1} 列都有文字；每行需要源句和目标句，中间用制表符、逗号或分号隔开",
  "only a token between <sos> and <eos> can be deleted": "只能删除 <sos> 与 <eos> 之间的词元",
  "skipped {count} row(s) with more fields than the other rows, the first at line {line}":
    "跳过了 {count} 行字段多于其他行的数据，最早在第 {line} 行",
  "skipped {count} row(s) without both a source and a target, the first at line {line}":
    "跳过了 {count} 行缺少源句或目标句的数据，最早在第 {line} 行",
  "the beam's width is {0}, and must be from 1 to {MAX_BEAM}":
    "束宽是 {0}，必须在 1 到 {MAX_BEAM} 之间",
  "the device failed: {0}": "设备出错：{0}",
  "the length penalty must be a number": "长度惩罚必须是一个数",
  "the loss stopped being finite after update {0}, so training ended with the last good weights; try a lower learning rate":
    "第 {0} 次更新后损失不再是有限值，训练已停在最后一组正常的权重上；请尝试更低的学习率",
  "the model has no such unit": "模型没有这一维",
  "the model would be over the limit on a model file's size": "模型将超过模型文件的大小上限",
  "the model's numbers overflowed, so no token has a probability":
    "模型的数值溢出，没有任何词元具有概率",
  "the other sentence": "另一个句子",
  "the reference": "参考译文",
  "the temperature must be from 0.001 to 1000": "温度必须在 0.001 到 1000 之间",
  "the tensor `{name}` holds a NaN or an infinity": "张量 `{name}` 含有 NaN 或无穷大",
  "the tensor `{name}` is missing": "缺少张量 `{name}`",
  "the tensor `{name}` is {found}, and should be {shape}":
    "张量 `{name}` 的形状是 {found}，应为 {shape}",
  "the tensor `{name}` is {other}, and should be F32": "张量 `{name}` 的类型是 {other}，应为 F32",
  "the text has {0} characters, and the limit is {MAX_CHARACTERS}":
    "文本有 {0} 个字符，上限是 {MAX_CHARACTERS}",
  "the text has {0} tokens, and the limit is {MAX_TOKENS}":
    "文本有 {0} 个词元，上限是 {MAX_TOKENS}",
  "the tokenizer failed: {0}": "分词器出错：{0}",
  "the vocabulary has no such token": "词表中没有这个词元",
  "there is nothing to translate": "没有可翻译的内容",
  "this is not a usable model file: {0}": "这不是可用的模型文件：{0}",
  "training needs at least two pairs with different sources, and within the limit on tokens":
    "训练至少需要两个源句不同、且不超过词元上限的句对",
  "{0} has {1} lines and {2} has {3}, so line {line} has no partner":
    "{0} 有 {1} 行，{2} 有 {3} 行，所以第 {line} 行没有对应的行",
};

export const MESSAGES = {
  ...ENGINE,
  "{file}: {cause}": "{file}：{cause}",
  "it no longer answers": "它不再响应",
  "the GPU was lost": "GPU 设备丢失",
  "the trainer stopped; the run keeps the weights that were last saved":
    "训练器已停止；本次训练保留了最后一次保存的权重",
  "it is not a trace that this version reads": "它不是当前版本能读取的轨迹文件",
  "there is no model {model}": "没有模型 {model}",
  "its script did not load": "它的脚本没能加载",
  "the engine stopped: {cause}": "引擎已停止：{cause}",
  "the model {model} did not open: {cause}": "模型 {model} 没能打开：{cause}",
  "the model {model} could not be downloaded: {cause}": "模型 {model} 下载失败：{cause}",
  "the server answered {status}": "服务器返回了 {status}",
  "the connection failed": "连接失败",
  "{file} was not opened: {cause}": "没能打开 {file}：{cause}",
  "the picture could not be made: {cause}": "无法生成图片：{cause}",
  "the trainer could not be downloaded; try again": "训练器下载失败；请重试",
  "not everything was fetched: {cause}": "没能全部下载：{cause}",
  "the browser's storage is full": "浏览器的存储空间已满",
  "the connection failed, or the server has another version": "连接失败，或者服务器上是另一个版本",
  "The pasted text": "粘贴的文本",
  "the page takes up to {mib} MiB of pairs; “unrolled train” takes more":
    "页面最多接受 {mib} MiB 的句对；“unrolled train”可以处理更多",
  "these are {count} pairs, and the page takes up to {most}; “unrolled train” takes more":
    "共有 {count} 个句对，而页面最多接受 {most} 个；“unrolled train”可以处理更多",
};
