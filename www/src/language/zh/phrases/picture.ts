// The phrases of the network, its captions and the what-if changes.

export const PICTURE = {
  "{layers} × {hidden} {hidden|unit|units}": "{layers} 层 × {hidden} 维",
  "source reversed": "源句倒序",
  "The sentence is cut into {tokens}, and {first} and {last} mark its start and end.":
    "句子被切成 {tokens}，{first} 和 {last} 标出它的开头和结尾。",
  "The sentence is cut into {tokens}, and {last} marks its end.":
    "句子被切成 {tokens}，{last} 标出它的结尾。",
  "The sentence is cut into tokens, and this model reads only the first {tokens}.":
    "句子被切成词元，此模型只读前 {tokens}。",
  "{pad} fills it up to {length} tokens, and the encoder reads that too.":
    "再用 {pad} 补足到 {length} 个词元，编码器也会读这些填充。",
  "Attention can reach every state but those of the padding.":
    "除了填充的状态，注意力可以读取每个状态。",
  "This is padding, so its score is replaced by −∞, and its weight is 0.":
    "这是填充，所以它的得分被换成 −∞，权重为 0。",
  "This model reads only {count} tokens, so the end of the source is cut off.":
    "此模型只读 {count} 个词元，所以源句的结尾被截掉了。",
  "This model reads them last to first.": "此模型从后往前读。",
  "Encode backward": "反向编码",
  "Encode forward": "正向编码",
  Encode: "编码",
  "token {position} of {length}.": "词元 {position}/{length}。",
  "layer {layer}'s two states for {token}": "第 {layer} 层在 {token} 处的两个状态",
  "the embedding of {token}": "词元 {token} 的嵌入",
  "a state of zeros": "全零状态",
  "its state after {token}": "读完 {token} 后的状态",
  "The encoder mixes {input} with {state}, and gets a new state of {size} numbers in each of its {layers} layers.":
    "编码器把{input}与{state}混合，在 {layers} 层中各得到一个含 {size} 个数的新状态。",
  "The encoder mixes {input} with {state}, and gets a new state of {size} numbers.":
    "编码器把{input}与{state}混合，得到一个含 {size} 个数的新状态。",
  "The decoder is told nothing else about the sentence.": "除此之外，解码器对源句一无所知。",
  "The encoder's summary is also the context at every step.":
    "编码器的摘要同时也是每一步的上下文。",
  "Every token's state stays in reach of attention.": "注意力仍能读取每个词元的状态。",
  "decoder's first state": "解码器的初始状态",
  "The {first} was changed: it is all zeros.": "{first}已被改为全零。",
  "The {first} was changed: it is the one that “{donor}” hands over.":
    "{first}已被改为“{donor}”交接的状态。",
  "The final state and cell state of each direction pass through a small layer to become the {first}{deep}.":
    "两个方向的最终状态和细胞状态经过一个小的网络层，成为{first}{deep}。",
  "The final state of each direction passes through a small layer to become the {first}{deep}.":
    "两个方向的最终状态经过一个小的网络层，成为{first}{deep}。",
  "The encoder's final state and cell state become the {first}{deep}.":
    "编码器的最终状态和细胞状态成为{first}{deep}。",
  "The encoder's final state becomes the {first}{deep}.": "编码器的最终状态成为{first}{deep}。",
  ", layer by layer": "，逐层对应",
  "You forced it.": "这是你指定的。",
  "That ends the translation.": "翻译到此结束。",
  "The model has not ended its output, which is stopped here.":
    "模型没有结束输出，输出在此被截停。",
  "The search went no further this way.": "搜索没有沿这条路继续。",
  "That token is its next input.": "这个词元就是它的下一个输入。",
  "It stays, to lead to the token that you forced.": "为了通向你指定的词元，它被保留。",
  "It is not the likeliest token, but it was drawn.": "它不是概率最高的词元，但被抽中了。",
  "It is not the likeliest token, but the search takes it.": "它不是概率最高的词元，但搜索选了它。",
  "{share} on {token}": "{share}放在 {token} 上",
  "{share} of its attention": "{share} 的注意力",
  "The decoder scores each source state, but the weights were changed: it now has {share}.":
    "解码器给每个源状态打分，但权重已被改动：现在有 {share}。",
  "The decoder scores each source state against its own, and puts {share}. The weighted sum is the context.":
    "解码器用自己的状态给每个源状态打分，把 {share}。加权和就是上下文。",
  "its last output, {token}": "上一个输出 {token}",
  "the start token, {token}": "起始词元 {token}",
  "the context": "上下文",
  "the same context as always": "始终不变的上下文",
  "The decoder mixes {fed}, and {context} with its state, and gets a new state.":
    "解码器把{fed}、{context}与自己的状态混合，得到新状态。",
  "The decoder mixes {fed}, with its state, and gets a new state.":
    "解码器把{fed} 与自己的状态混合，得到新状态。",
  "With {share}, the decoder gives {token} a probability of {probability}.":
    "解码器把 {share}，给 {token} 的概率是 {probability}。",
  "The decoder gives {token} a probability of {probability}.":
    "解码器给 {token} 的概率是 {probability}。",
  Attend: "注意",
  Update: "更新",
  Predict: "预测",
  "{verb}, output {output}.": "{verb}，输出 {output}。",
  Timeline: "时间轴",
  "Previous step": "上一步",
  "Previous step (←)": "上一步（←）",
  Play: "播放",
  "Pause (Space)": "暂停（空格）",
  "Play (Space)": "播放（空格）",
  "Next step": "下一步",
  "Next step (→)": "下一步（→）",
  Step: "步骤",
  Speed: "速度",
  "Speed (+ and −)": "速度（+ 和 −）",
  "{cell} with no attention": "{cell}，无注意力",
  "{cell} with one fixed context": "{cell}，固定上下文",
  "{cell} with attention": "{cell}，带注意力",
  "Sutskever et al. 2014": "Sutskever 等，2014",
  "Cho et al. 2014": "Cho 等，2014",
  "Bahdanau et al. 2015": "Bahdanau 等，2015",
  "attentional state": "注意力状态",
  "its last attentional state": "上一步的注意力状态",
  "an attentional state of zeros": "全零的注意力状态",
  "Attn. state": "注意力状态",
  "Attn.": "注意力",
  "{cell} with Luong's attention": "{cell}，带 Luong 注意力",
  "Luong et al. 2015": "Luong 等，2015",
  "The decoder scores each source state against its new state, and puts {share}. The weighted sum is the context.":
    "解码器用它的新状态给每个源状态打分，把 {share}。加权和就是上下文。",
  "With {share}, the decoder makes its {attentional}, which gives {token} a probability of {probability}.":
    "解码器把 {share}，算出{attentional}，由它给出 {token} 的概率 {probability}。",
  "The model computed {weight}. Click to open, or drag up or down.":
    "模型算出的是 {weight}。点击查看，或上下拖动。",
  "Click to open, or drag up or down.": "点击查看，或上下拖动。",
  "Output token {token}": "输出词元 {token}",
  "Source token {token}": "源词元 {token}",
  "the whole sentence, in {numbers} numbers": "整个句子，只用 {numbers} 个数",
  "{numbers} {numbers|number|numbers}": "{numbers} 个数",
  "The decoder's first state": "解码器的初始状态",
  Output: "输出",
  "Prob.": "概率",
  Probability: "概率",
  "Dec.": "解码器",
  Weight: "权重",
  "Enc.": "编码器",
  "Embed.": "嵌入",
  "The token's embedding": "词元的嵌入",
  "The encoder's state": "编码器的状态",
  "The context": "上下文",
  "The decoder's state": "解码器的状态",
  "All that the decoder is told": "解码器得到的全部信息",
  "{name}: all its {all} numbers. Click for all.": "{name}：全部 {all} 个数。点击查看。",
  "{name}: {shown} of its {all} numbers. Click for all.":
    "{name}：{all} 个数中的 {shown} 个。点击查看全部。",
  "Decoder states": "解码器状态",
  "Step {number}, unit {unit}: {value}": "第 {number} 步，第 {unit} 维：{value}",
  "{title}: {count} {count|step|steps} by {units} {units|unit|units}":
    "{title}：{count} 步，每步 {units} 维",
  "{count} {count|step|steps} × {units} {units|unit|units}": "{count} 步 × {units} 维",
  "token {position}": "词元 {position}",
  " (no attention here)": "（此模型没有注意力）",
  "Output {output} forced: {tokens}": "输出 {output} 指定为：{tokens}",
  "Output {output}: {token} set to {weight}": "输出 {output}：{token} 设为 {weight}",
  " (on another path)": "（在另一条路径上）",
  "{token} hidden": "已隐藏 {token}",
  "First state zeroed": "初始状态已置零",
  "First state from “{donor}”": "初始状态取自“{donor}”",
  "Output {output}: {token} gets {applied}, after the other changes":
    "输出 {output}：经其他改动后，{token} 实得 {applied}",
  "Showing a pruned hypothesis": "正在显示被剪枝的候选",
  "Showing hypothesis {rank}: {text}": "正在显示候选 {rank}：{text}",
  Changes: "改动",
  "What if": "假如",
  "Undo: {text}": "撤销：{text}",
  "Undo all": "全部撤销",
  "Show the winner": "显示胜出者",
  "Without {token}, {output} goes from {whole} to {without}":
    "没有 {token} 时，{output} 的概率从 {whole} 变为 {without}",
  "fall in probability": "概率降幅",
  "Each source token is deleted in turn, the rest is encoded again, and the decoder is fed the same output.":
    "依次删除每个源词元，重新编码其余部分，再给解码器送入同样的输出。",
  "This model has no attention to compare it with.": "此模型没有注意力可供对照。",
  "The what-if changes chose that output, and play no other part here.":
    "假设改动只决定了这个输出，在这里不起其他作用。",
  Falls: "降幅",
  "How far each output falls without a token": "少了某个词元，各输出的概率下降多少",
  "{left} to go…": "还剩 {left} 个…",
  "Fall in each output's probability without each source token": "去掉各源词元后各输出概率的降幅",
  Weights: "权重",
  "How much attention it was given": "它得到了多少注意力",
  copied: "复制",
  "Output token {token}, copied": "输出词元 {token}，复制而来",
  "The copy gate leaves {share} to the source, and {token} is copied from it, with a probability of {probability}.":
    "复制门把 {share} 留给源句，{token} 从源句复制而来，概率为 {probability}。",
  "copying (See et al. 2017)": "复制机制（See 等，2017）",
  "{cell} with attention and copying": "带注意力和复制机制的 {cell}",
  "Copy gate shut": "复制门已关闭",
  " (this model does not copy)": "（此模型不会复制）",
  Idea: "思路",
  Steps: "步骤",
  Numbers: "数值",
  "Level of detail": "详细程度",
  "Two networks, and what passes between them. Click a box to open it.":
    "两个网络，以及它们之间传递的内容。点击方框可以展开。",
  "Each box is one step of a network. Click a box for its numbers.":
    "每个方框是网络的一步。点击方框可以查看数值。",
  "Each coloured strip is a real vector. Click anything to inspect it.":
    "每条色带都是真实的向量。点击任何部分都可以查看细节。",
  "This is a real neural network translating German. Type a sentence, or press Play.":
    "这是一个真正的神经网络，正在翻译德语。输入一个句子，或者点击播放。",
  "Blue is the encoder, orange the decoder and purple attention, where a wider line is a larger weight. Coloured squares and strips show a vector's first units.":
    "蓝色是编码器，橙色是解码器，紫色是注意力，线越粗权重越大。色块和色带显示向量的前几维。",
  "The glosses are automatic, and may be wrong.": "释义是自动生成的，可能有误。",
  "Open it into its steps": "展开为各个步骤",
  "Open it into its numbers": "展开为数值",
  "reads the sentence": "读入句子",
  "writes, word by word": "逐词写出",
  "one state for each token: {shown} of its {all} numbers":
    "每个词元一个状态：显示 {all} 个数中的 {shown} 个",
  "one vector: {shown} of its {all} numbers": "一个向量：显示 {all} 个数中的 {shown} 个",
  "Start.": "开始。",
  "Finished.": "完成。",
  "The sentence is about to go into the encoder.": "句子即将进入编码器。",
  "The encoder reads the sentence and turns it into numbers.": "编码器读入句子，把它变成数字。",
  "The decoder gets one state for each token. A state is a list of numbers.":
    "解码器得到每个词元的一个状态。状态就是一串数。",
  "The decoder gets one vector, which is a list of numbers, and nothing else.":
    "解码器只得到一个向量，也就是一串数，此外什么都没有。",
  "The encoder turned the sentence into numbers, and the decoder wrote the translation from them.":
    "编码器把句子变成了数字，解码器根据这些数字写出了译文。",
  "The decoder chooses which states to use. A taller purple bar is a larger share.":
    "解码器选择要用哪些状态。紫色的柱子越高，占比越大。",
  "The decoder works out what comes next.": "解码器计算接下来该写什么。",
  "{shown} of its {all} numbers. Click for all.": "显示 {all} 个数中的 {shown} 个。点击查看全部。",
  query: "查询",
  "the query: the decoder's new state": "查询：解码器的新状态",
  "the query: the decoder's last state": "查询：解码器的上一个状态",
  Text: "文字",
  Id: "编号",
  "Layer 1": "第 1 层",
  "Layer 2": "第 2 层",
  "One vector": "一个向量",
  Vector: "向量",
  Changed: "已改动",
  Sum: "加权和",
  "The whole translation.": "整句译文。",
  "A line joins each output to the source tokens that got 5% or more of its attention. Choose an output to see its step.":
    "每个输出与得到它 5% 及以上注意力的源词元相连。选择一个输出，可以查看那一步。",
  "All that the decoder knew of the source went through one vector. Choose an output to see its step.":
    "解码器对源句的全部了解都来自一个向量。选择一个输出，可以查看那一步。",
  "Point at an output, or choose one, to see what else the model considered.":
    "指向或选择一个输出，可以看到模型还考虑过哪些词元。",
};
