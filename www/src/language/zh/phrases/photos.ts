// The phrases of the model that describes photos.

export const PHOTOS = {
  Photo: "照片",
  photo: "照片",
  mean: "平均",
  "Brighter regions have more weight.": "越亮的区域权重越大。",
  Camera: "相机",
  Knows: "认识的内容",
  "Frozen encoder": "冻结的编码器",
  "Pixels.": "像素。",
  "Your photo…": "你的照片…",
  "Choose the photo…": "选择照片…",
  Photos: "照片",
  "your photo": "你的照片",
  "Take the photo": "拍照",
  "Photo → English": "照片 → 英语",
  "Xu et al. 2015": "Xu 等，2015",
  "Region {name}": "区域 {name}",
  "The whole caption.": "完整的描述。",
  "That ends the caption.": "描述到此结束。",
  "looks at the photo": "看照片",
  "From the frozen network": "来自冻结的网络",
  "The photo, in 7 × 7 regions": "照片，分为 7 × 7 个区域",
  "{count} {count|region|regions} hidden": "已隐藏 {count} 个区域",
  "MobileNet and {cell} with attention": "MobileNet 与带注意力的 {cell}",
  "MobileNetV3, frozen: 7 × 7 regions of {features} numbers":
    "MobileNetV3，已冻结：7 × 7 个区域，每个 {features} 个数",
  "one state for each region: {shown} of its {all} numbers":
    "每个区域一个状态：{all} 个数中的 {shown} 个",
  "Paint over regions to hide them from attention.": "涂抹区域，可以让注意力看不到它们。",
  "The photo is squeezed to 224 × 224 pixels, each with a red, a green and a blue number.":
    "照片被缩放成 224 × 224 个像素，每个像素有红、绿、蓝三个数。",
  "A convolutional network gives {features} numbers for each region, and a small layer turns them into a state of {hidden}.":
    "卷积网络为每个区域给出 {features} 个数，一个小的层再把它们变成 {hidden} 维的状态。",
  "The mean of all regions' states passes through a small layer to become the decoder's first state.":
    "所有区域状态的平均值经过一个小的层，成为解码器的初始状态。",
  "Choose a word to light the regions that it read. Paint over regions to hide them from attention.":
    "选择一个词，照亮它读过的区域。涂抹区域，可以让注意力看不到它们。",
  "The photo is about to go into the encoder.": "照片即将进入编码器。",
  "The encoder looks at the photo and turns it into numbers.": "编码器查看照片，把它变成数。",
  "The decoder gets one state for each region. A state is a list of numbers.":
    "解码器得到每个区域的一个状态。状态就是一列数。",
  "The decoder chooses which regions to use. A brighter region has a larger share.":
    "解码器选择要用哪些区域。区域越亮，占比越大。",
  "The encoder turned the photo into numbers, and the decoder wrote the caption from them.":
    "编码器把照片变成了数，解码器根据这些数写出了描述。",
  "A region's numbers also depend on the photo around it. Hiding it changes no pixel: attention only gives it no weight.":
    "一个区域的数也取决于它周围的画面。隐藏它不会改变任何像素，只是注意力不再给它权重。",
  "In each picture, the brightest region has that output's largest weight.":
    "每幅图中，最亮的区域是该输出权重最大的区域。",
  "There is no camera, or the browser may not use it.": "没有相机，或者浏览器无权使用它。",
  "You can also drop or paste a photo. It is stored in this browser, and never leaves it.":
    "也可以拖入或粘贴照片。照片保存在这个浏览器里，不会离开它。",
  "This model knows people and dogs out of doors. It guesses at people's sex and age from very little.":
    "这个模型认识户外的人和狗。它仅凭很少的线索猜测人的性别和年龄。",
  "It learned from Flickr8k (Hodosh et al. 2013), which is for non-commercial research and education.":
    "它学自 Flickr8k（Hodosh 等，2013），该数据集仅限非商业的研究与教育。",
};
