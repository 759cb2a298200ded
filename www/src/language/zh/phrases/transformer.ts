// The phrases of the Transformer's picture, its captions and its inspector.

export const TRANSFORMER = {
  "Raffel et al. 2020 (T5)": "Raffel 等，2020（T5）",
  "Vaswani et al. 2017": "Vaswani 等，2017",
  "{heads} {heads|head|heads}": "{heads} 个头",
  "Encoder self-attention": "编码器自注意力",
  "Decoder self-attention": "解码器自注意力",
  "Cross-attention": "交叉注意力",
  "Self-attention": "自注意力",
  Self: "自注意力",
  Cross: "交叉",
  "Feed-forward": "前馈网络",
  Position: "位置",
  Head: "头",
  Transformer: "Transformer",
  "The Transformer matches attention up to 20 words, and then falls further. Few of the training inputs were long.":
    "Transformer 在 20 个词以内与注意力模型相当，之后下降得更多。训练数据中的长输入很少。",
  "The Transformer (5.8 M) has the same data, vocabularies and updates, with 3 layers a side and a lower learning rate.":
    "Transformer（580 万参数）的数据、词表和更新次数与它们相同，每侧 3 层，学习率较低。",
  Licence: "许可证",
  Tasks: "任务",
  "Last norm": "最后的归一化",
  "Layers {first}–{last}": "第 {first}–{last} 层",
  "causal mask": "因果掩码",
  "Head {head} of layer {layer} is switched off.": "第 {layer} 层的第 {head} 个头已关闭。",
  "Head {head} of layer {layer} puts {share} on {token}.":
    "第 {layer} 层的第 {head} 个头把 {share} 的权重放在 {token} 上。",
  "Each layer looks at the decoder's inputs so far. The causal mask hides later ones.":
    "每一层查看解码器到目前为止的输入。因果掩码遮住之后的输入。",
  "Each layer then looks at the source.": "然后每一层查看源句。",
  "The last layer gives {token} a probability of {probability}.":
    "最后一层给 {token} 的概率是 {probability}。",
  "Each token becomes a vector. Its position comes in later, as a bias on attention's scores.":
    "每个词元变成一个向量。位置信息稍后作为偏置加在注意力分数上。",
  "Each token becomes a vector, and waves that tell its position are added to it.":
    "每个词元变成一个向量，再加上表示其位置的正弦波。",
  "Encode, layer {layer} of {layers}.": "编码，第 {layer}/{layers} 层。",
  "All positions look at each other at once. Point at a token to see where it looks.":
    "所有位置同时互相查看。指向一个词元，可以看到它关注哪里。",
  "No state is passed on. Each layer of the decoder makes keys and values from the encoder's output.":
    "这里不传递状态。解码器的每一层用编码器的输出生成键和值。",
  "The lines are one head's weights of 10% or more. Choose a token to see where it looks.":
    "连线是一个头中不低于 10% 的权重。选择一个词元，可以看到它关注哪里。",
  "In each map, a row is a source token, and shows which source tokens it looks at.":
    "每张小图中，一行是一个源词元，显示它关注哪些源词元。",
  "In each map, a row is a step, and shows which inputs it looks at. The grey half is the causal mask.":
    "每张小图中，一行是一步，显示它关注哪些输入。灰色的一半是因果掩码。",
  "In each map, a row is an output, and shows which source tokens it looks at.":
    "每张小图中，一行是一个输出，显示它关注哪些源词元。",
  "Switch this head off": "关闭这个头",
  "Layer {layer}, head {head}": "第 {layer} 层，第 {head} 个头",
  "{attention}: layer {layer}, head {head} off": "{attention}：第 {layer} 层第 {head} 个头已关闭",
  "The attention shown is that of layer {layer}, head {head}.":
    "所示的注意力来自第 {layer} 层的第 {head} 个头。",
  " (not in this model)": "（此模型没有这一项）",
  "Layers and heads": "层与头",
  "Choose the layer and the head that are shown": "选择要显示的层和头",
  "Later positions have no column, since the causal mask hides them.":
    "之后的位置被因果掩码遮住，所以表中没有它们。",
  "q · k for {token}, term by term": "{token} 的 q · k，逐项计算",
  "The query": "查询",
  "The key of {token}": "{token} 的键",
  "The value of {token}": "{token} 的值",
  "The head's output": "这个头的输出",
  "all heads' outputs": "所有头的输出",
  "One vector, z, runs up through all layers. This is the residual path. Each part of a layer adds its output, F, to it:":
    "一个向量 z 自下而上穿过所有层，这就是残差路径。每一层的各个部分把自己的输出 F 加到它上面：",
  "Position {position}: sines, then cosines": "位置 {position}：先是正弦，后是余弦",
  "z, entering layer {layer}": "进入第 {layer} 层时的 z",
  "F, which is added": "加上去的 F",
  "z, afterwards": "相加之后的 z",
  "This model reads its task from the first words of the sentence.":
    "此模型从句子开头的几个词得知任务。",
  "For a stronger model or another language, run {command} in the project's folder.":
    "想要更强的模型或其他语言，请在项目文件夹中运行 {command}。",
};
