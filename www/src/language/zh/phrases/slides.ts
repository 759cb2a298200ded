// The Slides tab, and adding a slide from any other.

export const SLIDES = {
  Slides: "课件",
  "Add as a slide": "存为幻灯片",
  "New slide": "新幻灯片",
  "Edit the slide": "编辑幻灯片",
  "Added as slide {number} of “{deck}”.": "已存为第 {number} 张，在“{deck}”中。",
  "Show it": "查看",
  "Untitled deck": "未命名课件",
  "Untitled slide": "未命名幻灯片",

  // The form
  Title: "标题",
  Question: "问题",
  Answer: "答案",
  Optional: "可不填",
  Preview: "预览",
  Cancel: "取消",
  "Add the slide": "添加幻灯片",
  "Save the slide": "保存幻灯片",
  "Markdown: **bold**, *italic*, `code`, lists and links":
    "Markdown：**粗体**、*斜体*、`代码`、列表和链接",
  "Leave this empty to keep the lesson's text.": "留空则沿用课程的文字。",
  "It stays hidden until you reveal it.": "在你揭晓之前，它不会显示。",
  "The slide keeps this step's picture, formula and question.":
    "幻灯片会保留这一步的图、公式和问题。",
  "This is {excess} over the limit of {most} characters.":
    "超出 {excess} 个，上限是 {most} 个字符。",
  "A deck does not hold the file {files}. Where it is missing, the slide asks for it.":
    "课件里不包含文件 {files}。缺少它时，幻灯片会请你提供。",
  "This is much text beside a picture. On a projector it is small, and may scroll.":
    "配图的文字有些多。投影时字会很小，还可能需要滚动。",

  // The deck
  Deck: "课件",
  "Your decks": "你的课件",
  "New deck": "新建课件",
  "Delete the deck": "删除课件",
  "Open a deck's file…": "打开课件文件…",
  "Save as a file": "保存为文件",
  "{count} {count|slide|slides}": "{count} 张幻灯片",
  "This deck of slides": "这份课件",
  "Make your own slides": "制作你自己的课件",
  "Find a picture on any tab, and press “Add as a slide”.":
    "在任意标签页找到一幅图，点“存为幻灯片”。",
  "Give it a title, a few lines, and a question if you like.":
    "写上标题和几行文字，也可以加一个问题。",
  "Present the deck here, print it, or send it as a link or a file.":
    "在这里演示、打印，或者用链接或文件发给别人。",
  "The pictures stay live, and your decks are kept in this browser.":
    "幻灯片里的图仍然可以操作。课件保存在这个浏览器里。",
  "Find a picture": "去找一幅图",
  "Show my own slides": "查看我自己的课件",

  // Its slides
  Add: "添加",
  "Add slides": "添加幻灯片",
  "A slide of text": "纯文字幻灯片",
  "Or click the lesson's steps below. For a picture, press “Add as a slide” on its tab.":
    "也可以点下面的课程步骤。要添加一幅图，请在它所在的标签页点“存为幻灯片”。",
  Edit: "编辑",
  "Move the slide up": "上移幻灯片",
  "Move the slide down": "下移幻灯片",
  "Remove the slide": "移除幻灯片",
  "Slide {number} of {all}": "第 {number} 张，共 {all} 张",
  "This slide": "当前幻灯片",
  "Turn the slides": "幻灯片导航",
  "Hide the answers again": "重新隐藏答案",
  "Back to the slides": "返回课件",

  // Notices
  "This slide needs the model file {model}{weights}. Drop it on the page.":
    "这张幻灯片需要模型文件 {model}{weights}。请把它拖到页面上。",
  "This slide needs the photo {file}, which this browser does not have.":
    "这张幻灯片需要照片 {file}，而这个浏览器里没有这张照片。",
  "This slide was made with other weights of this model, so the numbers may differ.":
    "这张幻灯片是用这个模型的另一组权重制作的，所以数值可能不同。",
  "Part of this slide could not be used: {ignored}": "这张幻灯片有一部分无法使用：{ignored}",
  "The slide was removed.": "幻灯片已移除。",
  "The slide's picture was replaced.": "幻灯片的图已替换。",
  "The deck was deleted.": "课件已删除。",
  "You changed the picture.": "你改动了这幅图。",
  "Keep it in the slide": "存入幻灯片",
  "Put it back": "恢复原样",
  "This deck came in a link.": "这份课件来自一个链接。",
  "Keep a copy": "保存副本",
  "This browser is not storing your slides. Save them as a file before you leave.":
    "这个浏览器没有保存你的课件。离开之前请把它保存为文件。",
  "This browser may delete stored slides; Safari does after seven days without a visit. Save them as a file too.":
    "这个浏览器可能会删除已保存的课件；Safari 在七天未访问后就会删除。请另存一份文件。",

  // Sharing
  "There are no slides to share yet.": "还没有可以分享的幻灯片。",
  "The link and the file hold the whole deck as it is now, with its answers.":
    "链接和文件都包含此刻的整份课件，也包含答案。",
  "The link has {length} characters. If a program cuts it, send the file.":
    "链接有 {length} 个字符。如果有程序把它截断，请改发文件。",
  "This deck is too long for a link. Send it as a file.": "这份课件太长，放不进链接。请发送文件。",
  "This deck is too long for a QR code.": "这份课件太长，放不进二维码。",
  "This code opens only the picture that is on screen.": "这个二维码只打开屏幕上的这幅图。",
};
