- insert:
    - id: papersift
      name: papersift-dsh
