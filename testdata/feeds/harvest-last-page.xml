<?xml version="1.0" encoding="UTF-8"?>
<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">
  <responseDate>2026-03-10T15:00:04Z</responseDate>
  <ListRecords>
    <record>
      <header>
        <identifier>oai:arXiv.org:2301.90033</identifier>
        <datestamp>2023-08-22</datestamp>
      </header>
      <metadata>
        <arXivRaw xmlns="http://arxiv.org/OAI/arXivRaw/">
          <id>2301.90033</id>
          <version version="v1"><date>Mon, 9 Jan 2023 10:00:00 GMT</date></version>
          <authors>Aoife Brennan and Lars van der Meulen</authors>
          <title>Counting Sheep with Drones</title>
          <categories>cs.CV</categories>
          <abstract>  We count grazing animals.
</abstract>
        </arXivRaw>
      </metadata>
    </record>
    <resumptionToken cursor="1" completeListSize="2"></resumptionToken>
  </ListRecords>
</OAI-PMH>
