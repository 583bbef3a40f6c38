<?xml version='1.0' encoding='UTF-8'?>
<rss xmlns:arxiv="http://arxiv.org/schemas/atom" xmlns:dc="http://purl.org/dc/elements/1.1/" version="2.0">
  <channel>
    <title>cs.SD updates on arXiv.org</title>
    <pubDate>Tue, 10 Mar 2026 00:00:00 -0400</pubDate>
    <item>
      <title>When Kettles Whistle &amp; Why</title>
      <link>https://arxiv.org/abs/2603.90001</link>
      <description>arXiv:2603.90001v1 Announce Type: new
Abstract: We predict the whistle from the sound of the water, for $T &lt; 100$.</description>
      <guid isPermaLink="false">oai:arXiv.org:2603.90001v1</guid>
      <category>cs.SD</category>
      <category>cs.LG</category>
      <pubDate>Tue, 10 Mar 2026 00:00:00 -0400</pubDate>
      <arxiv:announce_type>new</arxiv:announce_type>
      <dc:creator>Zo\"e Lindqvist, Mei Lin (Harbour Institute, Oslo), Tom\'as Ib\'a\~nez</dc:creator>
    </item>
    <item>
      <title>Acoustics of Wet Leaves</title>
      <link>https://arxiv.org/abs/2603.90002</link>
      <description>arXiv:2603.90002v1 Announce Type: cross
Abstract: Wet leaves are quieter.</description>
      <guid isPermaLink="false">oai:arXiv.org:2603.90002v1</guid>
      <category>physics.class-ph</category>
      <category>cs.SD</category>
      <pubDate>Tue, 10 Mar 2026 00:00:00 -0400</pubDate>
      <arxiv:announce_type>cross</arxiv:announce_type>
      <dc:creator>Kwame Boateng</dc:creator>
    </item>
    <item>
      <title>Forecasting Sourdough Rise from Kitchen Audio</title>
      <link>https://arxiv.org/abs/2203.90011</link>
      <description>arXiv:2203.90011v3 Announce Type: replace-cross
Abstract: Fermenting dough crackles faintly.</description>
      <guid isPermaLink="false">oai:arXiv.org:2203.90011v3</guid>
      <category>cs.LG</category>
      <category>cs.SD</category>
      <pubDate>Tue, 10 Mar 2026 00:00:00 -0400</pubDate>
      <arxiv:announce_type>replace-cross</arxiv:announce_type>
      <arxiv:DOI>10.5555/dough.7</arxiv:DOI>
      <arxiv:journal_reference>Baking Letters 7 (2025) 1-9</arxiv:journal_reference>
      <dc:creator>Marta Okonkwo, Henrik Salo</dc:creator>
    </item>
  </channel>
</rss>
