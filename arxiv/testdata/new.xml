<?xml version='1.0' encoding='UTF-8'?>
<!-- Synthetic, in the current layout. -->
<feed xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/" xmlns:arxiv="http://arxiv.org/schemas/atom" xmlns="http://www.w3.org/2005/Atom">
  <title>arXiv Query: search_query=all:kettles</title>
  <opensearch:itemsPerPage>10</opensearch:itemsPerPage>
  <opensearch:totalResults>42</opensearch:totalResults>
  <entry>
    <id>http://arxiv.org/abs/math/0309901v2</id>
    <title>Kettles &amp; knots with $n&lt;3$</title>
    <updated>2004-01-02T03:04:05Z</updated>
    <link href="https://arxiv.org/abs/math/0309901v2" rel="alternate" type="text/html"/>
    <summary>We boil knots.
They hold.</summary>
    <category term="math-ph"/>
    <category term="math.GT"/>
    <published>2003-09-08T07:06:05Z</published>
    <arxiv:comment>9 pages</arxiv:comment>
    <arxiv:primary_category term="math.GT"/>
    <arxiv:journal_ref>J. Kettles 1</arxiv:journal_ref>
    <author><name> Mei Lin</name></author>
    <author><name>Pál Erdős</name></author>
    <arxiv:doi>10.1000/a</arxiv:doi>
    <arxiv:doi>10.1000/b</arxiv:doi>
  </entry>
</feed>
