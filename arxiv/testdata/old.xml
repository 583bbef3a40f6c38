<?xml version="1.0" encoding="UTF-8"?>
<!-- Synthetic, in the layout served until November 2025. -->
<feed xmlns="http://www.w3.org/2005/Atom">
  <title type="html">ArXiv Query: search_query=all:kettles</title>
  <opensearch:totalResults xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">42</opensearch:totalResults>
  <entry>
    <id>http://arxiv.org/abs/math/0309901v2</id>
    <updated>2004-01-02T03:04:05Z</updated>
    <published>2003-09-08T07:06:05Z</published>
    <title>Kettles &amp; knots
  with $n&lt;3$</title>
    <summary>  We boil knots.
They hold.
</summary>
    <author>
      <name>Mei Lin</name>
      <arxiv:affiliation xmlns:arxiv="http://arxiv.org/schemas/atom">Nowhere</arxiv:affiliation>
    </author>
    <author><name>Pál Erdős</name></author>
    <arxiv:doi xmlns:arxiv="http://arxiv.org/schemas/atom">10.1000/a; 10.1000/b</arxiv:doi>
    <arxiv:comment xmlns:arxiv="http://arxiv.org/schemas/atom">9
  pages</arxiv:comment>
    <arxiv:journal_ref xmlns:arxiv="http://arxiv.org/schemas/atom">J. Kettles 1</arxiv:journal_ref>
    <arxiv:primary_category xmlns:arxiv="http://arxiv.org/schemas/atom" term="math.GT"/>
    <category term="math.GT"/>
    <category term="math-ph"/>
    <category term="math.MP"/>
    <category term="57M25; 57N10"/>
  </entry>
  <entry>
    <id>http://arxiv.org/abs/</id>
    <title></title>
  </entry>
</feed>
