<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.mediawiki.org/xml/export-0.11/ http://www.mediawiki.org/xml/export-0.11.xsd" version="0.11" xml:lang="en">
  <siteinfo>
    <sitename>wikitrail sample</sitename>
    <dbname>sample</dbname>
    <case>first-letter</case>
    <namespaces>
      <namespace key="-2" case="first-letter">Media</namespace>
      <namespace key="-1" case="first-letter">Special</namespace>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Talk</namespace>
      <namespace key="2" case="first-letter">User</namespace>
      <namespace key="3" case="first-letter">User talk</namespace>
      <namespace key="4" case="first-letter">Project</namespace>
      <namespace key="5" case="first-letter">Project talk</namespace>
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="7" case="first-letter">File talk</namespace>
      <namespace key="8" case="first-letter">MediaWiki</namespace>
      <namespace key="9" case="first-letter">MediaWiki talk</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="11" case="first-letter">Template talk</namespace>
      <namespace key="12" case="first-letter">Help</namespace>
      <namespace key="13" case="first-letter">Help talk</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
      <namespace key="15" case="first-letter">Category talk</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Seven Brief Lessons on Physics</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1001</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1120" xml:space="preserve">{{Infobox book
| name = Seven Brief Lessons on Physics
| title_orig = Sette brevi lezioni di fisica
| author = [[Carlo Rovelli]]
| translator = Simon Carnell and Erica Segre
| language = Italian
| publisher = Adelphi
| pub_date = 2014
}}
'''''Seven Brief Lessons on Physics''''' is a popular science book by the Italian physicist [[Carlo Rovelli]]. It came out in Italian in 2014, and an English version followed in 2015. In fewer than a hundred pages it sketches modern physics for people with no scientific training. The text grew from articles printed in the Sunday supplement of the newspaper ''Il Sole 24 Ore''.

== Contents ==
The opening lesson is about [[Albert Einstein|Einstein]]'s [[general relativity]], and the second about quantum mechanics. Later ones take up the structure of the cosmos, elementary particles, [[loop quantum gravity]], and the link between heat and time. The last asks where human beings fit into such a world.

== Reception ==
The book was a surprise bestseller in Italy. Readers have since bought more than a million copies, in over forty languages.

[[Category:Popular science books]]</text>
    </revision>
  </page>
  <page>
    <title>Carlo Rovelli</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>1002</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1278" xml:space="preserve">{{Infobox scientist
| name = Carlo Rovelli
| birth_date = {{birth date|1956|5|3|df=y}}
| birth_place = [[Verona]], Italy
| fields = Theoretical physics
| doctoral_advisor = Marco Toller
| awards = Xanthopoulos Award (1995)
}}
'''Carlo Rovelli''' (born 3 May 1956) is a theoretical physicist and essayist from Italy. He is known among scientists for his part in creating [[loop quantum gravity]], and to the public for short books about space and time.

== Education ==
Rovelli grew up in [[Verona]]. He took his physics degree at Bologna in 1981 and finished a doctorate at Padua in 1986.

== Career ==
After research posts in Rome, in Trieste and at Yale, he taught for ten years at the University of Pittsburgh, starting in 1990. He has worked in France since 2000, at the Centre de Physique Théorique in [[Marseille]]. With [[Lee Smolin]] he showed that, in their theory, area and volume come in discrete amounts. He also proposed the relational interpretation of quantum mechanics, in which a system has properties only with respect to another system.

== Books ==
* ''Quantum Gravity'' (2004)
* ''[[Seven Brief Lessons on Physics|Sette brevi lezioni di fisica]]'' (2014)
* ''[[The Order of Time|L'ordine del tempo]]'' (2017)
* ''Helgoland'' (2020)

[[Category:Physicists]]</text>
    </revision>
  </page>
  <page>
    <title>The Order of Time</title>
    <ns>0</ns>
    <id>3</id>
    <revision>
      <id>1003</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="703" xml:space="preserve">'''''The Order of Time''''' (Italian: ''L'ordine del tempo'') is a 2017 book in which [[Carlo Rovelli]] examines what physics has learned about time. Its English translation appeared in 2018. The title is borrowed from a fragment of the Greek philosopher Anaximander.

The first of its three parts takes apart the everyday idea of time, noting for instance that a clock runs faster on a mountain than at sea level, as [[general relativity]] predicts. The second describes a world made of events, with no master clock. The third traces our feeling that time flows to entropy and to our blurred view of nature. The actor Benedict Cumberbatch read the English audiobook.

[[Category:Popular science books]]</text>
    </revision>
  </page>
  <page>
    <title>A Brief History of Time</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>1004</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="898" xml:space="preserve">{{Infobox book
| name = A Brief History of Time
| author = [[Stephen Hawking]]
| language = English
| subject = Cosmology
| publisher = Bantam
| pub_date = 1988
}}
'''''A Brief History of Time''''' is [[Stephen Hawking]]'s account of cosmology for the general reader, published in 1988. It moves from ancient pictures of the heavens to the Big Bang, black holes and the search for a single theory of all the forces. Warned that every equation would halve his sales, Hawking kept only one, [[Albert Einstein|Einstein]]'s ''E'' = ''mc''&lt;sup&gt;2&lt;/sup&gt;. Carl Sagan supplied the introduction to the first edition.

The book stayed on the bestseller list of the ''Sunday Times'' for more than four years. Errol Morris directed a documentary of the same name in 1991. A simpler version, ''A Briefer History of Time'', was written with Leonard Mlodinow and issued in 2005.

[[Category:Popular science books]]</text>
    </revision>
  </page>
  <page>
    <title>Stephen Hawking</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>1005</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1010" xml:space="preserve">{{Infobox scientist
| name = Stephen Hawking
| birth_date = {{birth date|1942|1|8|df=y}}
| birth_place = Oxford, England
| death_date = {{death date|2018|3|14|df=y}}
| death_place = Cambridge, England
| doctoral_advisor = Dennis Sciama
}}
'''Stephen William Hawking''' (8 January 1942 – 14 March 2018) was a British physicist who studied black holes and the early universe. He was an undergraduate at Oxford and spent the rest of his career at Cambridge, where he held the Lucasian chair of mathematics from 1979 to 2009.

== Research ==
With Roger Penrose he proved that, under broad conditions, [[general relativity]] leads to singularities. In 1974 he calculated that black holes should give off a faint glow, now called Hawking radiation.

== Illness and fame ==
Doctors found that he had motor neurone disease when he was 21. From the mid-1980s he spoke through a computer. ''[[A Brief History of Time]]'' made him famous far outside science. His ashes lie in Westminster Abbey.

[[Category:Physicists]]</text>
    </revision>
  </page>
  <page>
    <title>Six Easy Pieces</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>1006</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="687" xml:space="preserve">'''''Six Easy Pieces''''' is a selection of introductory physics lectures by [[Richard Feynman]], issued as a book in 1994, after his death. The chapters come from a course that he gave to undergraduates at the California Institute of Technology between 1961 and 1963. They were chosen because they call for very little mathematics. Paul Davies wrote an introduction.

== Subjects ==
# Atoms and their motion
# The basic ideas of physics
# Physics and the other sciences
# The conservation of energy
# Gravitation
# Quantum behaviour

A harder sequel, ''Six Not-So-Easy Pieces'', deals with symmetry and with [[Albert Einstein|Einstein]]'s relativity.

[[Category:Popular science books]]</text>
    </revision>
  </page>
  <page>
    <title>Richard Feynman</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>1007</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1200" xml:space="preserve">{{Infobox scientist
| name = Richard Feynman
| birth_date = {{birth date|1918|5|11}}
| birth_place = New York City
| death_date = {{death date|1988|2|15}}
| death_place = Los Angeles
| fields = Theoretical physics
| doctoral_advisor = John Archibald Wheeler
}}
'''Richard Phillips Feynman''' (May 11, 1918 – February 15, 1988) was an American physicist and a celebrated teacher. He shared the 1965 Nobel Prize in Physics with Julian Schwinger and Shin'ichirō Tomonaga for quantum electrodynamics, the theory of how light and charged particles interact. The little diagrams that he devised for his calculations became an everyday tool of particle physics.

== Career ==
Feynman studied at the Massachusetts Institute of Technology and earned his doctorate at Princeton in 1942. During the Second World War he worked under Hans Bethe on the atomic bomb at Los Alamos. He then taught at Cornell before settling at the California Institute of Technology, where his [[Six Easy Pieces|introductory lectures]] were recorded. In 1986, on the commission investigating the loss of the shuttle ''Challenger'', he used a glass of ice water to show how cold stiffened its rubber seals.

[[Category:Physicists]]</text>
    </revision>
  </page>
  <page>
    <title>Frankenstein</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>1008</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="717" xml:space="preserve">'''''Frankenstein; or, The Modern Prometheus''''' is a novel by [[Mary Shelley]], first printed in London in 1818 without her name. It is often counted among the earliest works of science fiction.

== Plot ==
Victor Frankenstein, a student at Ingolstadt, gives life to a being of his own making and flees from it in horror. Shunned by everyone it meets, the nameless creature takes revenge on his family and friends. The story is framed by the letters of Robert Walton, an explorer who finds Victor on the Arctic ice.

== Origin ==
The idea dates from the wet summer of 1816, when Lord Byron challenged his companions beside Lake Geneva to write ghost stories. A revised edition appeared in 1831.

[[Category:Novels]]</text>
    </revision>
  </page>
  <page>
    <title>Mary Shelley</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>1009</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="878" xml:space="preserve">{{Infobox writer
| name = Mary Shelley
| birth_name = Mary Wollstonecraft Godwin
| birth_date = {{birth date|1797|8|30|df=y}}
| birth_place = London
| death_date = {{death date|1851|2|1|df=y}}
| resting_place = St Peter's Church, Bournemouth
}}
'''Mary Shelley''' (30 August 1797 – 1 February 1851) was an English novelist, remembered above all for ''[[Frankenstein]]''. Her father was the philosopher William Godwin. Her mother, the advocate of women's rights Mary Wollstonecraft, died less than two weeks after giving birth to her.

She married the poet Percy Bysshe Shelley in 1816, and the couple moved to Italy in 1818. He drowned there in 1822, and the next year she returned to England, where she lived by her pen and edited his poems. Her later novels include ''Valperga'' (1823) and ''The Last Man'' (1826), in which a plague wipes out humanity.

[[Category:Writers]]</text>
    </revision>
  </page>
  <page>
    <title>The Name of the Rose</title>
    <ns>0</ns>
    <id>10</id>
    <revision>
      <id>1010</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="775" xml:space="preserve">{{Infobox book
| name = The Name of the Rose
| title_orig = Il nome della rosa
| author = [[Umberto Eco]]
| translator = William Weaver
| language = Italian
| publisher = Bompiani
| pub_date = 1980
}}
'''''The Name of the Rose''''' is a historical detective story by [[Umberto Eco]], published in Italian in 1980 and in English in 1983. It takes place over seven days of 1327 in a Benedictine abbey in northern Italy. The Franciscan friar William of Baskerville looks into a string of deaths among the monks, helped by the novice Adso of Melk, who narrates. The clues lead to a library built as a maze and to a lost book by Aristotle on comedy.

The novel won the Strega Prize in 1981. Jean-Jacques Annaud filmed it in 1986, with Sean Connery as William.

[[Category:Novels]]</text>
    </revision>
  </page>
  <page>
    <title>Umberto Eco</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>1011</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="691" xml:space="preserve">'''Umberto Eco''' (5 January 1932 – 19 February 2016) was an Italian scholar of signs and symbols who became a novelist in middle age. He was born in Alessandria, in Piedmont, and wrote his thesis at the University of Turin on the aesthetics of Thomas Aquinas. As a young man he worked for the state broadcaster RAI. From the 1970s he taught semiotics at the University of Bologna.

His first novel, ''[[The Name of the Rose]]'', drew on his knowledge of the Middle Ages. Six more followed, among them ''Foucault's Pendulum'' (1988), ''Baudolino'' (2000) and ''The Prague Cemetery'' (2010). He died in Milan, leaving a private library of tens of thousands of volumes.

[[Category:Writers]]</text>
    </revision>
  </page>
  <page>
    <title>Loop quantum gravity</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>1012</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="784" xml:space="preserve">'''Loop quantum gravity''' ('''LQG''') is an attempt to bring [[general relativity]] and quantum mechanics into one theory. It pictures space as built from tiny grains, on the scale of the Planck length. The links between the grains form a graph called a spin network.

== History ==
In 1986 Abhay Ashtekar rewrote the equations of relativity in a new set of variables. [[Carlo Rovelli]] and [[Lee Smolin]] soon used them to describe the quantum states of gravity by closed loops, which gave the theory its name.

== Status ==
Unlike string theory, it needs no extra dimensions and does not try to unite all the forces. Applied to the whole universe, it suggests that the Big Bang may have been a rebound from an earlier collapse. No experiment has confirmed it.

[[Category:Physics]]</text>
    </revision>
  </page>
  <page>
    <title>Lee Smolin</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>1013</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="696" xml:space="preserve">'''Lee Smolin''' (born 1955 in New York City) is an American theoretical physicist and one of the originators of [[loop quantum gravity]]. He attended Hampshire College and received his doctorate from Harvard in 1979. He went on to teach at Yale, Syracuse and Pennsylvania State University. In 2001 he moved to Canada as one of the first members of the Perimeter Institute in Waterloo, Ontario.

Smolin has suggested that universes reproduce through black holes and so undergo a kind of natural selection. His books for a wide audience include ''The Life of the Cosmos'' (1997), ''Time Reborn'' (2013) and ''The Trouble with Physics'' (2006), a critique of string theory.

[[Category:Physicists]]</text>
    </revision>
  </page>
  <page>
    <title>General relativity</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>1014</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1141" xml:space="preserve">'''General relativity''' is the theory of gravity that [[Albert Einstein]] completed in November 1915. In it, matter and energy bend space and time, and falling bodies follow the straightest paths through that bent geometry. Where gravity is weak and speeds are low, it gives almost the same results as Newton's law.

== Tests ==
Its first success was to explain a small drift in the orbit of [[Mercury (planet)|Mercury]]. Other predictions were checked over the following century.

{| class="wikitable"
! Effect !! Year observed !! Observers
|-
| Bending of starlight by the Sun || 1919 || Eclipse expeditions organised by Frank Dyson and Arthur Eddington
|-
| Gravitational redshift in a laboratory || 1959–1960 || Robert Pound and Glen Rebka
|-
| Gravitational waves, detected directly || 2015 || LIGO
|}

== Consequences ==
The theory allows for black holes and an expanding universe. Satellite navigation has to correct for its effect on orbiting clocks.

== Open problems ==
Nobody yet knows how to reconcile it fully with quantum mechanics. String theory and [[loop quantum gravity]] are two of the candidates.

[[Category:Physics]]</text>
    </revision>
  </page>
  <page>
    <title>Albert Einstein</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>1015</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1533" xml:space="preserve">{{Infobox scientist
| name = Albert Einstein
| birth_date = {{birth date|1879|3|14|df=y}}
| birth_place = Ulm, Germany
| death_date = {{death date|1955|4|18|df=y}}
| death_place = Princeton, New Jersey
| doctoral_advisor = Alfred Kleiner
| spouse = {{plainlist|
* Mileva Marić
* Elsa Löwenthal
}}
}}
'''Albert Einstein''' (14 March 1879 – 18 April 1955) was a physicist whose theories of relativity changed the understanding of space, time and gravity. His Nobel Prize in Physics, for 1921, singled out a different achievement, the law of the photoelectric effect.

== Early life ==
Einstein was born in Ulm and raised in Munich. He graduated from the polytechnic in Zurich in 1900. Unable to find a university post, he joined the patent office in Bern in 1902.

== Miracle year ==
In 1905 he published four papers, each of them a landmark. Their subjects were:
* light quanta
* Brownian motion
* special relativity
* the equivalence of mass and energy

== Berlin ==
He moved to Berlin in 1914 and finished [[general relativity]] there the next year. The eclipse observations of 1919 made him a celebrity.

== Princeton ==
When the Nazis took power in 1933 he settled in the United States, at the Institute for Advanced Study. In 1939 he signed a letter warning President Roosevelt that an atomic bomb might be possible. He became an American citizen in 1940, and in 1952 he declined the presidency of Israel. All his life he played the violin, with a special love for [[Wolfgang Amadeus Mozart|Mozart]].

[[Category:Physicists]]</text>
    </revision>
  </page>
  <page>
    <title>Marie Curie</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>1016</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1192" xml:space="preserve">{{Infobox scientist
| name = Marie Curie
| birth_name = Maria Salomea Skłodowska
| birth_date = {{birth date|1867|11|7|df=y}}
| birth_place = [[Warsaw]]
| death_date = {{death date|1934|7|4|df=y}}
| death_place = Passy, Haute-Savoie
| doctoral_advisor = Gabriel Lippmann
}}
'''Marie Curie''' (7 November 1867 – 4 July 1934) was a Polish and French scientist who opened up the study of radioactivity. No woman had won a Nobel Prize before her.

== Life ==
A native of [[Warsaw]], where the university was closed to women, she left for France in 1891 to study in [[Paris]]. She married the physicist Pierre Curie in 1895. After he was killed in a street accident in 1906, she took over his teaching at the Sorbonne. During the First World War she equipped vehicles to take X-ray machines to the wounded.

== Research ==
In 1898 the Curies announced two new elements, [[polonium]] and radium, which they had traced in the ore pitchblende.

== Honours ==
{| class="wikitable"
|+ Nobel Prizes
! Year !! Field !! Shared with
|-
| 1903 || Physics || Pierre Curie and Henri Becquerel
|-
| 1911 || Chemistry || Not shared
|}
Her remains were moved to the Panthéon in 1995.

[[Category:Physicists]]</text>
    </revision>
  </page>
  <page>
    <title>Polonium</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>1017</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="751" xml:space="preserve">{{Infobox element
| name = Polonium
| symbol = Po
| atomic_number = 84
| group = 16
| melting_point = 254 °C
}}
'''Polonium''' is a rare and intensely radioactive chemical element. [[Marie Curie|Marie]] and Pierre Curie reported it in July 1898 and named it for Poland, which was then divided among three empires. Traces occur in uranium ores, but nearly all the polonium in use is made by irradiating bismuth in nuclear reactors.

None of its isotopes is stable. The best known, polonium-210, has a half-life of about 138 days and turns into lead by emitting an alpha particle. It has served as a compact source of heat and in devices that remove static electricity. It is extremely poisonous if swallowed or inhaled.

[[Category:Chemical elements]]</text>
    </revision>
  </page>
  <page>
    <title>Mercury</title>
    <ns>0</ns>
    <id>18</id>
    <revision>
      <id>1018</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="386" xml:space="preserve">'''Mercury''' is the name of several things:

* [[Mercury (planet)]], the innermost planet of the Solar System
* [[Mercury (element)]], a metal that is liquid at room temperature
* Mercury, the Roman god of trade and messenger of the gods
* Project Mercury, the first American programme of crewed spaceflight
* Freddie Mercury (1946–1991), singer of the band Queen

{{disambiguation}}</text>
    </revision>
  </page>
  <page>
    <title>Mercury (planet)</title>
    <ns>0</ns>
    <id>19</id>
    <revision>
      <id>1019</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="778" xml:space="preserve">{{Infobox planet
| name = Mercury
| mean_radius = {{convert|2440|km|mi}}
| orbital_period = 88 days
| rotation_period = 58.6 days
| moons = None
}}
'''Mercury''' is the smallest of the eight planets and the nearest to the Sun. It is a cratered ball of rock around an unusually large iron core. With almost no atmosphere to hold heat, its surface swings from about {{convert|430|C|F}} by day to about −180 °C at night. It turns on its axis three times for every two orbits. A slow shift of that orbit puzzled astronomers until [[general relativity]] accounted for it.

== Exploration ==
Mariner 10 made the first flyby in 1974. MESSENGER circled the planet from 2011 to 2015 and found strong evidence of water ice in shadowed craters near the north pole.

[[Category:Planets]]</text>
    </revision>
  </page>
  <page>
    <title>Mercury (element)</title>
    <ns>0</ns>
    <id>20</id>
    <revision>
      <id>1020</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="878" xml:space="preserve">{{Infobox element
| name = Mercury
| symbol = Hg
| atomic_number = 80
| melting_point = −38.83 °C
| boiling_point = 356.7 °C
}}
'''Mercury''', once called '''quicksilver''', is a heavy, silvery metal that stays liquid at room temperature. Its symbol comes from ''hydrargyrum'', meaning "water-silver", while its English name is shared with [[Mercury (planet)|a planet]]. Most of it is obtained from the red mineral cinnabar. It dissolves gold and many other metals, forming alloys known as amalgams. In 1911 Heike Kamerlingh Onnes discovered superconductivity by cooling it with liquid helium.

Mercury was long used in thermometers and barometers, but its vapour and compounds damage the nervous system. An international treaty that limits its use is named after Minamata, a Japanese city where industrial waste poisoned thousands of people.

[[Category:Chemical elements]]</text>
    </revision>
  </page>
  <page>
    <title>Uranus</title>
    <ns>0</ns>
    <id>21</id>
    <revision>
      <id>1021</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="809" xml:space="preserve">'''Uranus''' is the seventh planet from the Sun, and the first to have been found with a telescope. [[William Herschel]] noticed it on 13 March 1781 and at first took it for a comet. Methane in its atmosphere gives it a pale blue-green colour. Its axis is tipped by about 98 degrees, so that it lies on its side throughout its 84-year orbit. Voyager 2 flew past it in January 1986.

== Moons ==
The moons take their names from characters of William Shakespeare and Alexander Pope. Titania is the largest of the five main ones.

{| class="wikitable"
! Moon !! Discovered !! Discoverer
|-
| Titania || 1787 || [[William Herschel]]
|-
| Oberon || 1787 || William Herschel
|-
| Ariel || 1851 || William Lassell
|-
| Umbriel || 1851 || William Lassell
|-
| Miranda || 1948 || Gerard Kuiper
|}

[[Category:Planets]]</text>
    </revision>
  </page>
  <page>
    <title>William Herschel</title>
    <ns>0</ns>
    <id>22</id>
    <revision>
      <id>1022</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="737" xml:space="preserve">'''William Herschel''' (15 November 1738 – 25 August 1822) was a musician who became one of the leading astronomers of his age. Born in Hanover, he played the oboe in a military band before moving to England in 1757. He was appointed an organist in Bath in 1766, and there began to grind his own telescope mirrors. His discovery of [[Uranus]] earned him a pension from King George III and let him give up music as a trade.

With his sister Caroline he catalogued about 2,500 nebulae and star clusters. In 1800 he detected infrared radiation by placing a thermometer just beyond the red end of a spectrum of sunlight. He also composed 24 symphonies. He died at Slough, where he had built his largest telescope.

[[Category:Astronomers]]</text>
    </revision>
  </page>
  <page>
    <title>Marseille</title>
    <ns>0</ns>
    <id>23</id>
    <revision>
      <id>1023</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="714" xml:space="preserve">{{Infobox settlement
| name = Marseille
| country = France
| region = Provence-Alpes-Côte d'Azur
| department = Bouches-du-Rhône
}}
'''Marseille''' is a Mediterranean port and, after [[Paris]], the most populous city of France. Greek sailors from Phocaea founded it around 600 BC under the name Massalia. The basilica of Notre-Dame de la Garde looks down on its Old Port. Offshore stands the Château d'If, the prison in ''The Count of Monte Cristo''.

The French national anthem got its name from volunteers of the city who sang it on their march to the capital in 1792. Marseille is also known for its soap and for the fish stew bouillabaisse. It was a European Capital of Culture in 2013.

[[Category:Cities]]</text>
    </revision>
  </page>
  <page>
    <title>Verona</title>
    <ns>0</ns>
    <id>24</id>
    <revision>
      <id>1024</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="579" xml:space="preserve">'''Verona''' is a city in the Veneto region of northern Italy, built on a bend of the river Adige east of Lake Garda. Its Roman amphitheatre, the Arena, dates from the first century AD. A summer opera festival began there in 1913 with Verdi's ''Aida''.

The della Scala family ruled the city in the thirteenth and fourteenth centuries and gave shelter to the exiled poet Dante. Verona passed to Venice in 1405 and joined the Kingdom of Italy in 1866. Shakespeare made it the setting of ''Romeo and Juliet''. UNESCO listed it as a World Heritage Site in 2000.

[[Category:Cities]]</text>
    </revision>
  </page>
  <page>
    <title>Paris</title>
    <ns>0</ns>
    <id>25</id>
    <revision>
      <id>1025</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="667" xml:space="preserve">'''Paris''' is the capital of France and stands on the river Seine. It is named after the Parisii, a Gaulish people, and was known to the Romans as Lutetia. The city is divided into twenty arrondissements, numbered in a spiral from the centre. Many of its broad boulevards were laid out by Georges-Eugène Haussmann under Napoleon III. The first line of the Métro opened in 1900.

== Landmarks ==
* The cathedral of Notre-Dame, begun in 1163
* The [[Louvre]], a palace turned museum
* The Arc de Triomphe, finished in 1836
* The Eiffel Tower, built for the world's fair of 1889

== Sport ==
Paris held the Summer Olympics in 1900, 1924 and 2024.

[[Category:Cities]]</text>
    </revision>
  </page>
  <page>
    <title>Warsaw</title>
    <ns>0</ns>
    <id>26</id>
    <revision>
      <id>1026</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="784" xml:space="preserve">{{Infobox settlement
| name = Warsaw
| native_name = Warszawa
| country = Poland
| province = Masovian Voivodeship
}}
'''Warsaw''' is the capital and largest city of Poland. It lies on both banks of the Vistula, in the east-central part of the country. King Sigismund III began moving the royal court there from Kraków in 1596. From 1815 until the First World War it was under Russian rule.

German forces destroyed most of the city during the Second World War, above all after the uprising of 1944. The Old Town was rebuilt with the help of eighteenth-century paintings by Bernardo Bellotto, and became a World Heritage Site in 1980. The city's emblem is a mermaid with a sword and shield. A piano competition in honour of Chopin has been held there since 1927.

[[Category:Cities]]</text>
    </revision>
  </page>
  <page>
    <title>Mona Lisa</title>
    <ns>0</ns>
    <id>27</id>
    <revision>
      <id>1027</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="798" xml:space="preserve">{{Infobox artwork
| title = Mona Lisa
| artist = [[Leonardo da Vinci]]
| medium = Oil on poplar panel
| dimensions = 77 cm × 53 cm
| museum = [[Louvre]]
}}
The '''''Mona Lisa''''', called '''''La Gioconda''''' in Italian, is a portrait that [[Leonardo da Vinci]] began in Florence around 1503. The sitter is generally taken to be Lisa Gherardini, wife of the silk merchant Francesco del Giocondo. Her elusive smile owes much to sfumato, a way of blending tones without outlines. The picture entered the collection of King Francis I and now hangs in the [[Louvre]].

== Theft ==
In August 1911 Vincenzo Peruggia, who had worked at the museum, walked out with the painting. It was recovered in Florence in 1913, when he tried to sell it. The affair added greatly to its fame.

[[Category:Paintings]]</text>
    </revision>
  </page>
  <page>
    <title>Leonardo da Vinci</title>
    <ns>0</ns>
    <id>28</id>
    <revision>
      <id>1028</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="861" xml:space="preserve">'''Leonardo da Vinci''' (15 April 1452 – 2 May 1519) was a painter, engineer and student of nature in Renaissance Italy. Few of his paintings survive, but they include the ''[[Mona Lisa]]''.

== Florence and Milan ==
The son of a notary, he was born in or near the Tuscan town of Vinci and trained in Florence under Andrea del Verrocchio. Around 1482 he went to Milan, where he served Ludovico Sforza. There he painted ''The Last Supper'' on a refectory wall at Santa Maria delle Grazie.

== Notebooks ==
He filled thousands of pages with studies of anatomy, flowing water and flying machines. Most of the notes run from right to left, in mirror writing.

== Last years ==
In 1516 he moved to France at the invitation of Francis I. He died at Amboise, in the manor now called Clos Lucé, and left his papers to his pupil Francesco Melzi.

[[Category:Artists]]</text>
    </revision>
  </page>
  <page>
    <title>Louvre</title>
    <ns>0</ns>
    <id>29</id>
    <revision>
      <id>1029</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="598" xml:space="preserve">The '''Louvre''' is an art museum on the right bank of the Seine in [[Paris]]. The building started as a fortress, raised by Philip II around 1190, and was later remade as a royal palace. Louis XIV left it in favour of Versailles. It opened to the public as a museum on 10 August 1793, during the French Revolution.

Its best-known holdings are the ''[[Mona Lisa]]'', the ''Venus de Milo'' and the ''Winged Victory of Samothrace''. The galleries fill three wings, named Denon, Sully and Richelieu. The main entrance is a glass pyramid designed by I. M. Pei and opened in 1989.

[[Category:Museums]]</text>
    </revision>
  </page>
  <page>
    <title>The Starry Night</title>
    <ns>0</ns>
    <id>30</id>
    <revision>
      <id>1030</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="764" xml:space="preserve">{{Infobox artwork
| title = The Starry Night
| artist = [[Vincent van Gogh]]
| year = 1889
| medium = Oil on canvas
| dimensions = 73.7 cm × 92.1 cm
| museum = Museum of Modern Art, New York
}}
'''''The Starry Night''''' is a landscape that [[Vincent van Gogh]] painted in June 1889, while a patient in the asylum at Saint-Rémy-de-Provence. A swirling blue sky with a crescent moon takes up most of the canvas, and a dark cypress rises at the left. The scene is based on the view east from his bedroom, although the village could not be seen from there. The brightest of the stars has been identified as the planet Venus.

The painter himself thought the work a failure. It has belonged to the Museum of Modern Art in New York since 1941.

[[Category:Paintings]]</text>
    </revision>
  </page>
  <page>
    <title>Vincent van Gogh</title>
    <ns>0</ns>
    <id>31</id>
    <revision>
      <id>1031</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="952" xml:space="preserve">{{Infobox artist
| name = Vincent van Gogh
| birth_date = {{birth date|1853|3|30|df=y}}
| birth_place = Zundert, Netherlands
| death_date = {{death date|1890|7|29|df=y}}
| movement = Post-Impressionism
}}
'''Vincent van Gogh''' (30 March 1853 – 29 July 1890) was a Dutch painter known for strong colour and thick, restless brushwork. He tried art dealing, teaching and preaching before turning to art at 27. His younger brother Theo supported him and received hundreds of his letters.

In 1886 he moved to [[Paris]], where he met the Impressionists and collected Japanese prints; he greatly admired Hiroshige and [[Hokusai]]. Two years later he went south to Arles, where Paul Gauguin joined him for nine weeks. After a breakdown he spent a year in an asylum, and there painted ''[[The Starry Night]]''. He died of a gunshot wound at Auvers-sur-Oise, having sold very little. A museum devoted to him opened in Amsterdam in 1973.

[[Category:Artists]]</text>
    </revision>
  </page>
  <page>
    <title>The Magic Flute</title>
    <ns>0</ns>
    <id>32</id>
    <revision>
      <id>1032</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="651" xml:space="preserve">'''''The Magic Flute''''' (German: ''Die Zauberflöte'') is a two-act opera by [[Wolfgang Amadeus Mozart]] that mixes singing with spoken dialogue. It was first staged in Vienna on 30 September 1791, with the composer conducting. Emanuel Schikaneder wrote the words and played the bird-catcher Papageno.

== Story ==
The Queen of the Night sends Prince Tamino to rescue her daughter Pamina from the priest Sarastro. Tamino learns that Sarastro is wise and the queen vengeful. He keeps a vow of silence and then, with Pamina, passes through fire and water. Many of the symbols come from Freemasonry, to which both authors had ties.

[[Category:Operas]]</text>
    </revision>
  </page>
  <page>
    <title>Wolfgang Amadeus Mozart</title>
    <ns>0</ns>
    <id>33</id>
    <revision>
      <id>1033</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="909" xml:space="preserve">{{Infobox person
| name = Wolfgang Amadeus Mozart
| birth_date = {{birth date|1756|1|27|df=y}}
| birth_place = Salzburg
| death_date = {{death date|1791|12|5|df=y}}
| death_place = Vienna
| spouse = Constanze Weber
}}
'''Wolfgang Amadeus Mozart''' (27 January 1756 – 5 December 1791) was a composer of the Classical era who left more than 600 works. His father Leopold took him and his sister around the courts of Europe as child performers. In 1781 he quit the service of the Archbishop of Salzburg to live as a freelance musician in Vienna. He died there at 35, and Franz Xaver Süssmayr completed his unfinished Requiem. His works are numbered according to a catalogue that Ludwig von Köchel published in 1862.

== Selected operas ==
* ''Idomeneo'' (1781)
* ''The Marriage of Figaro'' (1786)
* ''Don Giovanni'' (1787)
* ''Così fan tutte'' (1790)
* ''[[The Magic Flute]]'' (1791)

[[Category:Composers]]</text>
    </revision>
  </page>
  <page>
    <title>The Four Seasons</title>
    <ns>0</ns>
    <id>34</id>
    <revision>
      <id>1034</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="623" xml:space="preserve">'''''The Four Seasons''''' (Italian: ''Le quattro stagioni'') is a set of four violin concertos by [[Antonio Vivaldi]]. They were printed in Amsterdam in 1725, at the head of the twelve concertos of his Opus 8. Each has three movements and comes with a sonnet describing what the music portrays. Listeners can pick out birdsong, a barking dog, a thunderstorm, a hunt and chattering teeth. Little played for two centuries, the set is now among the most recorded of all Baroque works.

== Concertos ==
# ''Spring'', in E major
# ''Summer'', in G minor
# ''Autumn'', in F major
# ''Winter'', in F minor

[[Category:Concertos]]</text>
    </revision>
  </page>
  <page>
    <title>Antonio Vivaldi</title>
    <ns>0</ns>
    <id>35</id>
    <revision>
      <id>1035</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="722" xml:space="preserve">'''Antonio Vivaldi''' (4 March 1678 – 28 July 1741) was a Venetian violinist and composer. He was ordained in 1703, and the colour of his hair earned him the nickname "the Red Priest". For much of his life he taught and wrote music at the Ospedale della Pietà, a Venetian home for abandoned children whose female musicians were famous across Europe.

He composed about 500 concertos, among them ''[[The Four Seasons]]'', as well as dozens of operas and much church music. Johann Sebastian Bach arranged several of the concertos for keyboard. Vivaldi fell out of fashion and died poor in Vienna. Interest revived after a large collection of his manuscripts came to light in Piedmont in the 1920s.

[[Category:Composers]]</text>
    </revision>
  </page>
  <page>
    <title>The Great Wave off Kanagawa</title>
    <ns>0</ns>
    <id>36</id>
    <revision>
      <id>1036</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="836" xml:space="preserve">{{Infobox artwork
| title = The Great Wave off Kanagawa
| artist = [[Hokusai]]
| year = About 1831
| medium = Colour woodblock print
| publisher = Nishimuraya Yohachi
}}
'''''The Great Wave off Kanagawa''''' is a Japanese woodblock print designed by [[Hokusai]] and issued around 1831. A huge breaker with claws of foam curls over three boats, whose rowers crouch beneath it. Far off, small and capped with snow, stands [[Mount Fuji]]. The deep colour of the sea comes partly from Prussian blue, an imported pigment that had lately become affordable.

Thousands of impressions were made, and examples survive in the British Museum and the Metropolitan Museum of Art. Claude Debussy had a detail put on the cover of his score ''La Mer'' in 1905. The image also appears on the 1,000-yen note introduced in 2024.

[[Category:Japanese art]]</text>
    </revision>
  </page>
  <page>
    <title>Hokusai</title>
    <ns>0</ns>
    <id>37</id>
    <revision>
      <id>1037</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="782" xml:space="preserve">'''Katsushika Hokusai''' (1760–1849) was a Japanese painter and print designer of the ukiyo-e school. He was born in Edo, the present Tokyo, and in his late teens entered the studio of Katsukawa Shunshō. Over a career of seventy years he used some thirty names, and he is said to have moved house 93 times. The first volume of his sketches, the ''Hokusai Manga'', appeared in 1814.

He was past seventy when he produced his best-known series, ''Thirty-six Views of [[Mount Fuji]]'', which includes ''[[The Great Wave off Kanagawa]]''. It sold so well that ten more designs were added. His daughter Ōi, herself a painter, worked beside him in his old age. After his death his prints influenced European artists such as Claude Monet and [[Vincent van Gogh]].

[[Category:Artists]]</text>
    </revision>
  </page>
  <page>
    <title>Mount Fuji</title>
    <ns>0</ns>
    <id>38</id>
    <revision>
      <id>1038</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="978" xml:space="preserve">{{Infobox mountain
| name = Mount Fuji
| elevation = {{convert|3776|m|ft}}
| location = Honshu, Japan
| type = Stratovolcano
| highest_point = Kengamine
| last_eruption = 1707–1708
}}
'''Mount Fuji''' is a volcano on the island of Honshu and, at {{convert|3776|m|ft}}, the highest peak in Japan. Its nearly symmetrical cone straddles the prefectures of Shizuoka and Yamanashi, about {{convert|100|km|mi}} from Tokyo.

== Geology ==
The most recent eruption began in December 1707 and dropped ash on Edo. Five lakes lie along the northern foot: Yamanaka, Kawaguchi, Sai, Shōji and Motosu.

== Climbing ==
Four main trails lead to the top, of which the Yoshida trail is the busiest. The season runs from July to early September, and many people climb by night to see the sunrise.

== In culture ==
The mountain has long been held sacred, and it was a favourite subject of [[Hokusai]] and Hiroshige. UNESCO made it a cultural World Heritage Site in 2013.

[[Category:Mountains]]</text>
    </revision>
  </page>
  <page>
    <title>I Am a Cat</title>
    <ns>0</ns>
    <id>39</id>
    <revision>
      <id>1039</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="613" xml:space="preserve">'''''I Am a Cat''''' (Japanese: 吾輩は猫である, ''Wagahai wa Neko de Aru'') is a comic novel by [[Natsume Sōseki]]. It ran in the literary magazine ''Hototogisu'' in 1905 and 1906. The narrator is a nameless cat who speaks in a lordly style and lives with Kushami, a teacher of English with a weak stomach. Through its eyes the book mocks the idle talk and Western affectations of educated people in Meiji-era Tokyo.

The opening chapter was meant to stand alone, but it proved so popular that ten more followed. At the end the cat drinks some beer, falls into a water jar and drowns.

[[Category:Novels]]</text>
    </revision>
  </page>
  <page>
    <title>Natsume Sōseki</title>
    <ns>0</ns>
    <id>40</id>
    <revision>
      <id>1040</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="897" xml:space="preserve">{{Infobox writer
| name = Natsume Sōseki
| birth_name = Natsume Kinnosuke
| birth_date = {{birth date|1867|2|9|df=y}}
| birth_place = Edo, Japan
| death_date = {{death date|1916|12|9|df=y}}
| resting_place = Zōshigaya Cemetery, Tokyo
}}
'''Natsume Sōseki''' (9 February 1867 – 9 December 1916) was one of the founders of the modern Japanese novel. After studying English literature at the Imperial University in Tokyo, he taught in Matsuyama and Kumamoto. The government sent him to London in 1900, where he spent two unhappy years. On his return he succeeded Lafcadio Hearn as a lecturer at his old university.

''[[I Am a Cat]]'' and ''Botchan'' made his name, and in 1907 he gave up teaching to write for the newspaper ''Asahi Shimbun''. Later novels such as ''Kokoro'' (1914) deal with guilt and loneliness. His portrait was on the 1,000-yen note introduced in 1984.

[[Category:Writers]]</text>
    </revision>
  </page>
  <page>
    <title>Sette brevi lezioni di fisica</title>
    <ns>0</ns>
    <id>41</id>
    <redirect title="Seven Brief Lessons on Physics" />
    <revision>
      <id>1041</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="44" xml:space="preserve">#REDIRECT [[Seven Brief Lessons on Physics]]</text>
    </revision>
  </page>
  <page>
    <title>Rovelli</title>
    <ns>0</ns>
    <id>42</id>
    <redirect title="Carlo Rovelli" />
    <revision>
      <id>1042</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="27" xml:space="preserve">#REDIRECT [[Carlo Rovelli]]</text>
    </revision>
  </page>
  <page>
    <title>Einstein</title>
    <ns>0</ns>
    <id>43</id>
    <redirect title="Albert Einstein" />
    <revision>
      <id>1043</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="29" xml:space="preserve">#REDIRECT [[Albert Einstein]]</text>
    </revision>
  </page>
  <page>
    <title>Annus mirabilis papers</title>
    <ns>0</ns>
    <id>44</id>
    <redirect title="Albert Einstein" />
    <revision>
      <id>1044</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="42" xml:space="preserve">#REDIRECT [[Albert Einstein#Miracle year]]</text>
    </revision>
  </page>
  <page>
    <title>Maria Skłodowska</title>
    <ns>0</ns>
    <id>45</id>
    <redirect title="Marie Curie" />
    <revision>
      <id>1045</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="25" xml:space="preserve">#REDIRECT [[Marie Curie]]</text>
    </revision>
  </page>
  <page>
    <title>Quicksilver</title>
    <ns>0</ns>
    <id>46</id>
    <redirect title="Mercury (element)" />
    <revision>
      <id>1046</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="31" xml:space="preserve">#REDIRECT [[Mercury (element)]]</text>
    </revision>
  </page>
  <page>
    <title>La Gioconda</title>
    <ns>0</ns>
    <id>47</id>
    <redirect title="Mona Lisa" />
    <revision>
      <id>1047</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="23" xml:space="preserve">#REDIRECT [[Mona Lisa]]</text>
    </revision>
  </page>
  <page>
    <title>Mozart</title>
    <ns>0</ns>
    <id>48</id>
    <redirect title="Wolfgang Amadeus Mozart" />
    <revision>
      <id>1048</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="37" xml:space="preserve">#REDIRECT [[Wolfgang Amadeus Mozart]]</text>
    </revision>
  </page>
  <page>
    <title>Fujisan</title>
    <ns>0</ns>
    <id>49</id>
    <redirect title="Mount Fuji" />
    <revision>
      <id>1049</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="24" xml:space="preserve">#REDIRECT [[Mount Fuji]]</text>
    </revision>
  </page>
  <page>
    <title>Katsushika Hokusai</title>
    <ns>0</ns>
    <id>50</id>
    <redirect title="Hokusai" />
    <revision>
      <id>1050</id>
      <timestamp>2026-12-25T00:00:00Z</timestamp>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="21" xml:space="preserve">#REDIRECT [[Hokusai]]</text>
    </revision>
  </page>
</mediawiki>
