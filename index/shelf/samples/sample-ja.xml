<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.mediawiki.org/xml/export-0.11/ http://www.mediawiki.org/xml/export-0.11.xsd" version="0.11" xml:lang="ja">
  <siteinfo>
    <sitename>wikitrail サンプル</sitename>
    <dbname>sample-ja</dbname>
    <case>first-letter</case>
    <namespaces>
      <namespace key="-2" case="first-letter">メディア</namespace>
      <namespace key="-1" case="first-letter">特別</namespace>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">トーク</namespace>
      <namespace key="2" case="first-letter">利用者</namespace>
      <namespace key="3" case="first-letter">利用者・トーク</namespace>
      <namespace key="4" case="first-letter">プロジェクト</namespace>
      <namespace key="5" case="first-letter">プロジェクト・トーク</namespace>
      <namespace key="6" case="first-letter">ファイル</namespace>
      <namespace key="7" case="first-letter">ファイル・トーク</namespace>
      <namespace key="8" case="first-letter">MediaWiki</namespace>
      <namespace key="9" case="first-letter">MediaWiki・トーク</namespace>
      <namespace key="10" case="first-letter">テンプレート</namespace>
      <namespace key="11" case="first-letter">テンプレート・トーク</namespace>
      <namespace key="12" case="first-letter">ヘルプ</namespace>
      <namespace key="13" case="first-letter">ヘルプ・トーク</namespace>
      <namespace key="14" case="first-letter">カテゴリ</namespace>
      <namespace key="15" case="first-letter">カテゴリ・トーク</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>世の中ががらりと変わって見える物理の本</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1001</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1270" xml:space="preserve">{{基礎情報 書籍
| 題名 = 世の中ががらりと変わって見える物理の本
| 原題 = Sette brevi lezioni di fisica
| 著者 = [[カルロ・ロヴェッリ]]
| 訳者 = 関口英子
| 監訳 = 竹内薫
| 発行元 = 河出書房新社（日本語版）
}}
『'''世の中ががらりと変わって見える物理の本'''』は、イタリアの物理学者[[カルロ・ロヴェッリ]]が一般の読者に向けて書いた科学書である。原著は2014年にイタリアで刊行され、英語版は ''Seven Brief Lessons on Physics'' の題で知られる。日本語版は2015年に出版され、のちに『'''すごい物理学入門'''』と改題して文庫に収められた。新聞の日曜版に載せた記事がもとになっている。

== 内容 ==
七つの短い講義からなり、最初の講義では[[アルベルト・アインシュタイン|アインシュタイン]]の一般相対性理論を取り上げる。話題は量子力学、宇宙の構造、素粒子、[[ループ量子重力理論]]、熱と時間へと進み、最後に人間とは何かを問う。

== 反響 ==
物理学の本としては珍しいベストセラーとなり、40を超える言語に訳された。

[[カテゴリ:科学書]]</text>
    </revision>
  </page>
  <page>
    <title>カルロ・ロヴェッリ</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>1002</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1224" xml:space="preserve">{{Infobox scientist
| 名前 = カルロ・ロヴェッリ
| 生年月日 = 1956年5月3日
| 出生地 = イタリア、ヴェローナ
| 研究分野 = 理論物理学
}}
'''カルロ・ロヴェッリ'''（Carlo Rovelli、1956年5月3日 - ）は、イタリア出身の理論物理学者である。[[ループ量子重力理論]]を築いた一人であり、科学を平易に語る書き手としても知られる。

== 経歴 ==
1981年にボローニャ大学を卒業し、1986年にパドヴァ大学で博士号を得た。1990年に着任したアメリカのピッツバーグ大学では、10年にわたって教えた。2000年からはフランスに拠点を移し、マルセイユの理論物理学センターで研究を続けている。

== 研究 ==
リー・スモーリンとともに、面積や体積がとびとびの値をとることを理論から導いた。また、物の性質はほかの物との関係においてのみ定まるとする、量子力学の解釈を唱えた。

== 主な著書 ==
* 『[[すごい物理学入門]]』
* 『すごい物理学講義』
* 『[[時間は存在しない]]』
* 『世界は「関係」でできている』

[[カテゴリ:物理学者]]</text>
    </revision>
  </page>
  <page>
    <title>時間は存在しない</title>
    <ns>0</ns>
    <id>3</id>
    <revision>
      <id>1003</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="775" xml:space="preserve">『'''時間は存在しない'''』（じかんはそんざいしない）は、[[カルロ・ロヴェッリ]]が時間の正体を論じた本である。原著は2017年に刊行され、その題 ''L'ordine del tempo'' は「時間の順序」を意味する。日本語版は冨永星の訳で、2019年にNHK出版から出た。

全体は三部に分かれる。第一部では、山の上では低地より時計が速く進むといった事実を挙げて、時間についての常識を崩していく。第二部では[[ループ量子重力理論]]を手がかりに、共通の時計をもたない世界を描く。第三部では、それでも人が時の流れを感じる理由を、エントロピーや記憶に求める。

[[カテゴリ:科学書]]</text>
    </revision>
  </page>
  <page>
    <title>ループ量子重力理論</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>1004</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="926" xml:space="preserve">'''ループ量子重力理論'''（ループりょうしじゅうりょくりろん）は、[[アルベルト・アインシュタイン|アインシュタイン]]の一般相対性理論と量子力学を一つにまとめようとする試みである。空間はどこまでも細かく分けられるものではなく、ごく小さな粒からできていると考える。粒どうしのつながりは、スピンネットワークと呼ばれる網の目で表される。

== 歴史 ==
1986年、アベイ・アシュテカーが重力の方程式を新しい変数で書き直した。これを受けて[[カルロ・ロヴェッリ]]とリー・スモーリンが、閉じた輪を使って重力の量子状態を表す方法を考案した。

== 現状 ==
超弦理論とは異なり、余分な次元を必要としない。実験による裏づけはまだ得られていない。

[[カテゴリ:物理学]]</text>
    </revision>
  </page>
  <page>
    <title>アルベルト・アインシュタイン</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>1005</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1523" xml:space="preserve">{{Infobox scientist
| 名前 = アルベルト・アインシュタイン
| 生年月日 = 1879年3月14日
| 出生地 = ドイツ、ウルム
| 没年月日 = 1955年4月18日
| 死没地 = アメリカ合衆国、プリンストン
| 指導教員 = アルフレート・クライナー
}}
'''アルベルト・アインシュタイン'''（Albert Einstein、1879年3月14日 - 1955年4月18日）は、相対性理論によって時間と空間の見方を一変させた物理学者である。1921年度のノーベル物理学賞は、光電効果の法則の発見などに対して贈られた。

== 生涯 ==
チューリッヒで学んだのち、1902年にベルンの特許局に職を得た。1914年にベルリンへ移ったが、ナチスが政権を握った1933年にアメリカへ渡り、プリンストン高等研究所で晩年まで研究した。

== 業績 ==
{| class="wikitable"
! 年 !! 主な成果
|-
| 1905年 || 光量子仮説、ブラウン運動の理論、特殊相対性理論
|-
| 1915年 || 一般相対性理論
|-
| 1935年 || ポドルスキー、ローゼンと共著の量子力学に関する論文
|}
彼の重力の理論を量子力学と結びつける研究は今も続いており、[[ループ量子重力理論]]はその一つである。

== 来日 ==
1922年、出版社の改造社に招かれて日本を訪れ、各地で講演した。ノーベル賞の知らせを受けたのは、日本へ向かう船旅の途中だった。

[[カテゴリ:物理学者]]</text>
    </revision>
  </page>
  <page>
    <title>吾輩は猫である</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>1006</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="754" xml:space="preserve">『'''吾輩は猫である'''』（わがはいはねこである）は、[[夏目漱石]]の最初の長編小説である。1905年から翌年にかけて、俳句雑誌『ホトトギス』に掲載された。中学校の英語教師の家に住みついた名前のない猫が、主人や客たちの言動を皮肉まじりに語る。もとは一回きりの予定だったが、評判がよく、全11回まで書き継がれた。結末では、ビールに酔った猫が水がめに落ちて死ぬ。

== 主な登場人物 ==
* 珍野苦沙弥 - 猫の飼い主。胃が弱い。
* 迷亭 - ほら話で人をかつぐのが好きな美学者。
* 水島寒月 - 苦沙弥の教え子だった理学士。

[[カテゴリ:日本の小説]]</text>
    </revision>
  </page>
  <page>
    <title>夏目漱石</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>1007</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1160" xml:space="preserve">{{Infobox 作家
| 名前 = 夏目漱石
| 本名 = 夏目金之助
| 生年月日 = 1867年2月9日
| 出生地 = 江戸、牛込
| 没年月日 = 1916年12月9日
| 墓所 = 雑司ヶ谷霊園
}}
'''夏目 漱石'''（なつめ そうせき、1867年2月9日 - 1916年12月9日）は、明治から大正にかけて活躍した小説家、英文学者である。1984年に発行された千円札の肖像にもなった。

== 教師時代 ==
帝国大学で英文学を修め、松山と熊本で英語を教えた。俳人の正岡子規とは学生のころからの親友だった。1900年に文部省の命でイギリスへ留学し、ロンドンで約2年を過ごした。

== 作家として ==
『[[吾輩は猫である]]』と『坊っちゃん』で名を上げ、1907年に教職を辞して朝日新聞社に入った。以後『三四郎』『それから』『こころ』などを新聞に連載した。

== 晩年 ==
自宅では毎週木曜日に若い門下生が集まり、文学を語り合った。長く胃潰瘍に苦しみ、『明暗』を書き終えないまま49歳で亡くなった。

[[カテゴリ:日本の作家]]</text>
    </revision>
  </page>
  <page>
    <title>羅生門</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>1008</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="747" xml:space="preserve">『'''羅生門'''』（らしょうもん）は、[[芥川龍之介]]が大学在学中の1915年に雑誌『帝国文学』に発表した短編小説である。『今昔物語集』の説話を下敷きにしている。

舞台は、災害や飢饉で荒れ果てた平安時代の京都である。主人に暇を出された下人が門の楼上にのぼり、死人の髪を抜く老婆に出会う。生きるためには仕方がないという言い分を聞いた下人は、老婆の着物を奪って闇に消える。高校の国語の教材として広く読まれている。黒澤明が1950年に撮った同名の映画は、筋の大半を同じ作者の『藪の中』から取っている。

[[カテゴリ:日本の小説]]</text>
    </revision>
  </page>
  <page>
    <title>芥川龍之介</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>1009</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="801" xml:space="preserve">'''芥川 龍之介'''（あくたがわ りゅうのすけ、1892年3月1日 - 1927年7月24日）は、短編の名手として知られる小説家である。東京に生まれ、母の実家で育てられた。東京帝国大学で英文学を学ぶかたわら、菊池寛や久米正雄らと同人誌『新思潮』を出した。在学中に[[夏目漱石]]の門下に入り、1916年の『鼻』をこの師に激賞されて文壇に出た。

『[[羅生門]]』『地獄変』など古典に材をとった作品のほか、『蜘蛛の糸』『杜子春』といった子ども向けの物語も書いた。晩年は心身の不調に悩み、35歳で自ら命を絶った。1935年、友人の菊池寛がその名を冠した文学賞を設けた。

[[カテゴリ:日本の作家]]</text>
    </revision>
  </page>
  <page>
    <title>銀河鉄道の夜</title>
    <ns>0</ns>
    <id>10</id>
    <revision>
      <id>1010</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="866" xml:space="preserve">『'''銀河鉄道の夜'''』（ぎんがてつどうのよる）は、[[宮沢賢治]]の童話である。1924年ごろに書き始められ、何度も手を入れられたが、完成しないまま残された。活字になったのは作者の死後の1934年である。

== あらすじ ==
活版所で働きながら学校に通う少年ジョバンニは、星祭りの夜、気がつくと天の川に沿って走る列車に乗っている。友人のカムパネルラと旅をしながら、さまざまな乗客に出会い、本当の幸せとは何かを考える。丘の上で目を覚ましたジョバンニは、カムパネルラが川に落ちた級友ザネリを助けて行方不明になったことを知る。

== 映像化 ==
1985年のアニメ映画では、主な登場人物が猫の姿で描かれた。

[[カテゴリ:童話]]</text>
    </revision>
  </page>
  <page>
    <title>宮沢賢治</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>1011</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1021" xml:space="preserve">{{Infobox 作家
| 名前 = 宮沢賢治
| 生年月日 = 1896年8月27日
| 出生地 = 岩手県（現在の花巻市）
| 没年月日 = 1933年9月21日
| 出身校 = 盛岡高等農林学校
}}
'''宮沢 賢治'''（みやざわ けんじ、1896年8月27日 - 1933年9月21日）は、岩手県の詩人、童話作家である。花巻の農学校で教えたのち、1926年に羅須地人協会をつくり、農民に稲作や肥料の知識を伝えた。法華経をあつく信仰し、鉱物や星にも詳しかった。郷里の岩手をもとに思い描いた理想郷を「イーハトーブ」と呼んだ。

生前に出た作品集は、いずれも1924年の詩集『春と修羅』と童話集『注文の多い料理店』だけである。37歳で病没したあと、『[[銀河鉄道の夜]]』や『風の又三郎』が世に出て広く読まれるようになった。「雨ニモマケズ」も、遺された手帳から見つかったものである。

[[カテゴリ:日本の作家]]</text>
    </revision>
  </page>
  <page>
    <title>神奈川沖浪裏</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>1012</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="887" xml:space="preserve">{{Infobox 絵画作品
| 題名 = 神奈川沖浪裏
| 作者 = [[葛飾北斎]]
| 制作年 = 1831年ごろ
| 技法 = 多色刷りの木版画
| 版元 = 西村屋与八
}}
『'''神奈川沖浪裏'''』（かながわおきなみうら）は、[[葛飾北斎]]が1831年ごろに発表した浮世絵版画である。爪のようなしぶきを上げる大波が三そうの舟に襲いかかり、波間のはるか向こうに雪をいただいた[[富士山]]が小さく見える。海の深い青には、「ベロ藍」と呼ばれた輸入顔料が使われている。

海外でもよく知られ、大英博物館やメトロポリタン美術館などが所蔵する。ドビュッシーの管弦楽曲『海』の初版楽譜は、この波を表紙にあしらった。2024年に発行された千円札の裏面にも採用されている。

[[カテゴリ:浮世絵]]</text>
    </revision>
  </page>
  <page>
    <title>葛飾北斎</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>1013</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="842" xml:space="preserve">'''葛飾 北斎'''（かつしか ほくさい、1760年 - 1849年）は、江戸時代後期の浮世絵師である。江戸の本所に生まれ、十代の終わりに勝川春章に入門した。画号をたびたび改め、引っ越しは93回に及んだと伝えられる。1814年には、絵手本『北斎漫画』の初編を出した。

70歳を過ぎて手がけた『冨嶽三十六景』は各地から望む[[富士山]]を描いた連作で、『[[神奈川沖浪裏]]』や『凱風快晴』を含む。好評のため10図が追加され、全46図となった。80代には信濃の小布施を訪れ、祭屋台の天井絵を残している。娘の応為も絵師として父を助けた。その作品はのちにヨーロッパへ渡り、モネやゴッホに影響を与えた。

[[カテゴリ:浮世絵師]]</text>
    </revision>
  </page>
  <page>
    <title>富士山</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>1014</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="976" xml:space="preserve">{{Infobox 山
| 名称 = 富士山
| 標高 = 3776 m
| 所在地 = 静岡県、山梨県
| 種類 = 成層火山
| 最高地点 = 剣ヶ峰
}}
'''富士山'''（ふじさん）は、静岡県と山梨県の境にそびえる火山である。標高は3776メートルで、日本にこれより高い山はない。

== 火山活動 ==
864年に始まった貞観噴火では大量の溶岩が流れ出し、その上に青木ヶ原の樹海が育った。1707年の宝永噴火では、江戸の町にも灰が降った。それ以降、噴火は起きていない。

== 富士五湖 ==
北側のふもとには、次の五つの湖が並ぶ。
* 山中湖
* 河口湖
* 西湖
* 精進湖
* 本栖湖

== 信仰と芸術 ==
古くから霊峰とあがめられ、江戸時代には富士講の人々が盛んに登った。[[葛飾北斎]]や歌川広重も繰り返しその姿を描いた。2013年に世界文化遺産に登録された。

[[カテゴリ:日本の山]]</text>
    </revision>
  </page>
  <page>
    <title>歌川広重</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>1015</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="782" xml:space="preserve">'''歌川 広重'''（うたがわ ひろしげ、1797年 - 1858年）は、風景画を得意とした江戸時代の浮世絵師である。江戸の定火消同心、安藤家に生まれ、十代で歌川豊広の弟子となった。1833年ごろから刊行された『東海道五十三次』で人気を得て、[[葛飾北斎]]と並び称されるようになった。この連作は53の宿場に日本橋と京都を加えた55図からなり、「原」や「由井」の図には[[富士山]]が描かれている。

雨や雪、月夜の情景を叙情豊かに表したことで知られる。晩年の『名所江戸百景』のうち「大はしあたけの夕立」と「亀戸梅屋舗」は、ゴッホが油絵で模写した。

[[カテゴリ:浮世絵師]]</text>
    </revision>
  </page>
  <page>
    <title>すごい物理学入門</title>
    <ns>0</ns>
    <id>16</id>
    <redirect title="世の中ががらりと変わって見える物理の本" />
    <revision>
      <id>1016</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="69" xml:space="preserve">#転送 [[世の中ががらりと変わって見える物理の本]]</text>
    </revision>
  </page>
  <page>
    <title>Seven Brief Lessons on Physics</title>
    <ns>0</ns>
    <id>17</id>
    <redirect title="世の中ががらりと変わって見える物理の本" />
    <revision>
      <id>1017</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="69" xml:space="preserve">#転送 [[世の中ががらりと変わって見える物理の本]]</text>
    </revision>
  </page>
  <page>
    <title>ロヴェッリ</title>
    <ns>0</ns>
    <id>18</id>
    <redirect title="カルロ・ロヴェッリ" />
    <revision>
      <id>1018</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="39" xml:space="preserve">#転送 [[カルロ・ロヴェッリ]]</text>
    </revision>
  </page>
  <page>
    <title>アインシュタイン</title>
    <ns>0</ns>
    <id>19</id>
    <redirect title="アルベルト・アインシュタイン" />
    <revision>
      <id>1019</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="54" xml:space="preserve">#転送 [[アルベルト・アインシュタイン]]</text>
    </revision>
  </page>
  <page>
    <title>北斎</title>
    <ns>0</ns>
    <id>20</id>
    <redirect title="葛飾北斎" />
    <revision>
      <id>1020</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="24" xml:space="preserve">#転送 [[葛飾北斎]]</text>
    </revision>
  </page>
  <page>
    <title>富士五湖</title>
    <ns>0</ns>
    <id>21</id>
    <redirect title="富士山" />
    <revision>
      <id>1021</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="34" xml:space="preserve">#転送 [[富士山#富士五湖]]</text>
    </revision>
  </page>
</mediawiki>
