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
        <arXiv xmlns="http://arxiv.org/OAI/arXiv/">
          <id>2301.90033</id>
          <created>2023-01-09</created>
          <updated>2023-08-21</updated>
          <authors>
            <author><keyname>Brennan</keyname><forenames>Aoife</forenames></author>
            <author><keyname>van der Meulen</keyname><forenames>Lars</forenames></author>
          </authors>
          <title>Counting Sheep with Drones</title>
          <categories>cs.CV</categories>
          <abstract>  We count grazing animals.
</abstract>
        </arXiv>
      </metadata>
    </record>
    <resumptionToken cursor="1" completeListSize="2"></resumptionToken>
  </ListRecords>
</OAI-PMH>
