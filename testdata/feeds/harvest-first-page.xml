<?xml version="1.0" encoding="UTF-8"?>
<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">
  <responseDate>2026-03-10T15:00:00Z</responseDate>
  <ListRecords>
    <record>
      <header>
        <identifier>oai:arXiv.org:hep-th/0309901</identifier>
        <datestamp>2014-11-03</datestamp>
      </header>
      <metadata>
        <arXivRaw xmlns="http://arxiv.org/OAI/arXivRaw/">
          <id>hep-th/0309901</id>
          <version version="v1"><date>Thu, 18 Sep 2003 09:12:44 GMT</date></version>
          <version version="v2"><date>Mon, 5 Jan 2004 17:01:02 GMT</date></version>
          <title>Thermal Vortices in a Rotating
  Teacup Universe</title>
          <authors>I. M. Petrenko (1) and S. Achterberg (2) ((1) Kyiv, (2) Leiden)</authors>
          <categories>hep-th gr-qc</categories>
          <comments>14 pages</comments>
          <journal-ref>Teapot Phys. 12 (2004) 33</journal-ref>
          <doi>10.5555/tea.12</doi>
          <abstract>  We compute the free energy
of a gas of vortices.
</abstract>
        </arXivRaw>
      </metadata>
    </record>
    <resumptionToken cursor="0" completeListSize="2">page|2</resumptionToken>
  </ListRecords>
</OAI-PMH>
