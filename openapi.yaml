openapi: 3.1.0
info:
  title: nqueens
  version: 2.0.0
  description: |
    This service lists, counts, draws, checks and traces N-Queens boards.

    A *board* is a solution: n queens on n by n squares, no two of which attack each other. Rows and columns
    count from 0. A *position* is a problem in which some `queens` are already placed, or some squares are
    `blocked`, and an *empty board* is the problem with neither. A *class* is a board together with its
    rotations and reflections. A *cursor* is a short text that records how far a search has come, so that a
    later request can go on from there.

    Parameters go in the query. With POST, they may also go in the body, as a JSON object or a form, whatever
    the Content-Type says. Letter case does not matter in names and keywords, and spaces around a value are
    ignored. An optional parameter with an empty value takes its default. An unknown parameter gets a 400, and
    so does a parameter that is given twice with different values. Every route also answers HEAD and OPTIONS.
    The routes tagged `operators` ignore their query and body.

    If the answer to a GET depends on the request alone, it has an ETag and may be cached for an hour. Every
    other answer is marked `no-store`. Every answer has the header `X-Request-Id`, with the id under which it
    is logged. That id is the request's own `X-Request-Id`, if that has at most 128 visible ASCII characters.
    The files of the web page, and this document, have an ETag too, but a cache must check it before each use.

    If a request has `Accept-Encoding: gzip`, an answer of over about 1 kB comes compressed. A compressed answer
    has its own ETag. Browsers and `fetch` ask for gzip and unpack it by themselves.

    The examples are real answers, and the title of each is the GET that gives it. The example of a POST's body
    gives the answer of the same name.
servers:
  - url: .
security: []
tags:
  - { name: boards, description: Finding and counting boards }
  - { name: learning, description: Checking and watching solvers }
  - { name: operators, description: "Health probes, metrics and files" }

paths:
  /solve:
    get:
      operationId: solve
      tags: [boards]
      summary: List a page of boards
      description: &solve-description |
        Up to n = 27, boards are sorted by their column in row 0, then by their column in row 1, and so on.
        Above n = 27, the order is arbitrary, but it is the same every time. Only `Solve-Status: complete`
        marks the end of the list, and `[]` always means that no board follows. An answer's body is at most
        256 MiB.
      parameters:
        - &n-listed { name: n, in: query, required: true, example: 8, schema: &n-wide { type: integer, minimum: 1, maximum: 1000 } }
        - &limit-parameter
          name: limit
          in: query
          schema: &limit
            description: |
              The most boards that this answer may hold. `all` gives either the whole list or a 422, and never
              only some of the list. Up to n = 12, the default is `all`. Above that, the default is 1,000
              boards, or as many as fit in 1 MiB if that is fewer. With `format=svg`, the default is 100.
            oneOf:
              - { type: integer, minimum: 1, maximum: 1000000 }
              - { type: string, const: all }
        - $ref: "#/components/parameters/timeout_ms"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/queens"
        - $ref: "#/components/parameters/blocked"
        - &unique-parameter
          name: unique
          in: query
          schema: &unique-boards
            description: |
              Keeps only the first board of each class under rotation and reflection. This needs an empty
              board with n up to 27.
            type: boolean
            default: false
        - $ref: "#/components/parameters/format"
        - &offset-parameter
          name: offset
          in: query
          schema: &offset
            description: "How many boards to skip. Do not send it with a `cursor`, which already records how many are still to be skipped."
            type: integer
            format: int64
            minimum: 0
            maximum: 9007199254740991
      responses: &solve-responses
        "200":
          description: The boards, as a bare array.
          headers: &solve-headers
            Solve-Status:
              description: "`complete` means that no board follows. The other values say why the page stopped early."
              required: true
              schema: { type: string, enum: [complete, limit, timeout] }
            Solve-Count: { $ref: "#/components/headers/Solve-Count" }
            Solve-Cursor:
              description: "To get the next page, send the same parameters again with this `cursor`. The last page has no cursor."
              schema: { $ref: "#/components/schemas/Cursor" }
            Link: { $ref: "#/components/headers/Link" }
            ETag: &etag { $ref: "#/components/headers/ETag" }
            Content-Encoding: &content-encoding { $ref: "#/components/headers/Content-Encoding" }
            Vary: &vary { $ref: "#/components/headers/Vary" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Boards" }
              examples:
                all:
                  summary: GET /solve?n=4
                  value: [[".Q..", "...Q", "Q...", "..Q."], ["..Q.", "Q...", "...Q", ".Q.."]]
                position:
                  summary: GET /solve?n=5&queens=0:2&format=columns
                  value: [[2, 0, 3, 1, 4], [2, 4, 1, 3, 0]]
            text/plain:
              schema: &boards-as-text { type: string, description: "Each row is on a line of its own, and an empty line separates the boards." }
              examples:
                text:
                  summary: GET /solve?n=4&format=text
                  value: |
                    .Q..
                    ...Q
                    Q...
                    ..Q.

                    ..Q.
                    Q...
                    ...Q
                    .Q..
            image/svg+xml:
              schema: &boards-as-picture { type: string, description: "A picture of up to 100 boards, with given queens and blocked squares marked." }
              examples:
                picture:
                  summary: GET /solve?n=4&format=svg
                  description: This is the start of the answer.
                  value: |
                    <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 11 6" width="660" height="360" role="img" fill="#221e2b">
                    <title>2 boards of 4 queens</title>
        "304": &not-modified { $ref: "#/components/responses/NotModified" }
        4XX: &problem { $ref: "#/components/responses/Problem" }
        5XX: *problem
    post:
      operationId: solveByPost
      tags: [boards]
      summary: List a page of boards, with the parameters in the body
      description: *solve-description
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [n]
              properties:
                n: *n-wide
                limit: *limit
                timeout_ms: &timeout { $ref: "#/components/schemas/Timeout" }
                cursor: &cursor { $ref: "#/components/schemas/Cursor" }
                queens: &squares { $ref: "#/components/schemas/Squares" }
                blocked: *squares
                unique: *unique-boards
                offset: *offset
                format: &format { $ref: "#/components/schemas/Format" }
            examples:
              all: { value: { n: 4 } }
              position: { value: { n: 5, queens: [[0, 2]], format: "columns" } }
      responses: *solve-responses

  /solve/columns:
    get:
      operationId: solveColumns
      tags: [boards]
      summary: List a page of boards as columns
      description: &for-typed-clients "This is the parent route with `format=columns` fixed. It is for generated clients, which cannot make an answer's type depend on `format`."
      parameters:
        - *n-listed
        - *limit-parameter
        - $ref: "#/components/parameters/timeout_ms"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/queens"
        - $ref: "#/components/parameters/blocked"
        - *unique-parameter
        - *offset-parameter
      responses: &solve-columns-responses
        "200":
          description: The boards, as a bare array.
          headers: *solve-headers
          content:
            application/json:
              schema: &boards-as-columns { type: array, items: { $ref: "#/components/schemas/Columns" } }
              examples:
                last:
                  summary: GET /solve/columns?n=8&offset=91
                  value: [[7, 3, 0, 2, 5, 1, 6, 4]]
        "304": *not-modified
        4XX: *problem
        5XX: *problem
    post:
      operationId: solveColumnsByPost
      tags: [boards]
      summary: List a page of boards as columns, with the parameters in the body
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [n]
              properties:
                { n: *n-wide, limit: *limit, timeout_ms: *timeout, cursor: *cursor, queens: *squares,
                  blocked: *squares, unique: *unique-boards, offset: *offset }
            examples:
              last: { value: { n: 8, offset: 91 } }
      responses: *solve-columns-responses

  /solve/page:
    get:
      operationId: solvePage
      tags: [boards]
      summary: List a page of boards, with its cursor in the body
      description: &page-description |
        This is `/solve` with the list wrapped in an object, so that a client can page without reading any
        header. Send the same parameters again with the answer's `cursor`, until `complete` is true.
      parameters:
        - *n-listed
        - *limit-parameter
        - $ref: "#/components/parameters/timeout_ms"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/queens"
        - $ref: "#/components/parameters/blocked"
        - *unique-parameter
        - { name: format, in: query, schema: &page-format { type: string, enum: [boards, columns], default: boards } }
        - *offset-parameter
      responses: &solve-page-responses
        "200":
          description: The page.
          headers: *solve-headers
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Page" }
              examples:
                first:
                  summary: GET /solve/page?n=6&limit=2&format=columns
                  value:
                    { n: 6, complete: false, cursor: "BABBnAcJ7Ow_5n", columns: [[1, 3, 5, 0, 2, 4],
                      [2, 5, 1, 4, 0, 3]] }
                next:
                  summary: GET /solve/page?n=6&limit=2&format=columns&cursor=BABBnAcJ7Ow_5n
                  value: { n: 6, complete: true, columns: [[3, 0, 4, 1, 5, 2], [4, 2, 0, 5, 3, 1]] }
                all:
                  summary: GET /solve/page?n=4
                  value:
                    { n: 4, complete: true, boards: [[".Q..", "...Q", "Q...", "..Q."],
                      ["..Q.", "Q...", "...Q", ".Q.."]] }
        "304": *not-modified
        4XX: *problem
        5XX: *problem
    post:
      operationId: solvePageByPost
      tags: [boards]
      summary: List a page of boards with its cursor, with the parameters in the body
      description: *page-description
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [n]
              properties:
                { n: *n-wide, limit: *limit, timeout_ms: *timeout, cursor: *cursor, queens: *squares,
                  blocked: *squares, unique: *unique-boards, offset: *offset, format: *page-format }
            examples:
              first: { value: { n: 6, limit: 2, format: "columns" } }
              next: { value: { n: 6, limit: 2, format: "columns", cursor: "BABBnAcJ7Ow_5n" } }
      responses: *solve-page-responses

  /count:
    get:
      operationId: count
      tags: [boards]
      summary: Count the boards
      parameters:
        - name: n
          in: query
          required: true
          example: 8
          schema: &n-counted
            { type: integer, minimum: 1, maximum: 1000, description: "An empty board is counted up to n = 27, or up to 30 if the service has a GPU. A larger n needs `queens` or `blocked`." }
        - $ref: "#/components/parameters/queens"
        - $ref: "#/components/parameters/blocked"
        - $ref: "#/components/parameters/timeout_ms"
        - $ref: "#/components/parameters/cursor"
        - name: method
          in: query
          schema: &count-method
            description: >-
              How to count. `auto` picks the fastest method. On the service's CPUs, `colours` goes up to n =
              22, and the program `nqueens-count` takes it further. `halves` goes up to n = 27. `search` needs
              `queens` or `blocked`. A count that goes on from a cursor keeps the method that made the cursor.
            type: string
            enum: [auto, colours, halves, search]
            default: auto
        - name: part
          in: query
          schema: &part
            description: "`0/4` counts the first of four parts. In `i/k`, i starts at 0, and k is at most 1,000,000. Parts that are counted by the same method add up to the whole count."
            type: string
            pattern: ^\d+/\d+$
      responses: &count-responses
        "200":
          description: "The count, or how far the count has come if time ran out."
          headers:
            Solve-Device: { description: "Says whether a GPU did any of the counting. Only a service that has a GPU sends this header.", schema: { type: string, enum: [cpu, gpu] } }
            Link: { $ref: "#/components/headers/Link" }
            ETag: *etag
            Content-Encoding: *content-encoding
            Vary: *vary
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Count" }
              examples:
                all:
                  summary: GET /count?n=8
                  value: { n: 8, complete: true, count: 92, unique: 12 }
                position:
                  summary: GET /count?n=5&queens=0:2
                  value: { n: 5, complete: true, count: 2 }
                part:
                  summary: GET /count?n=12&part=0/2&method=colours
                  value:
                    { n: 12, part: "0/2", method: "colours", complete: true, count: 13576,
                      problem: "5b161badf06792f7", turns: 48, check: "92adc1cd254314eb" }
                unfinished:
                  summary: GET /count?n=22&timeout_ms=500
                  description: The figures depend on how far the service came.
                  value:
                    { n: 22, complete: false, progress: 0.000232163080407701, counted: 719580188,
                      cursor: "BDSBAAAAAAAAAHsPuKAAAAAAAAAAAAAAAABjkkfOCUbn" }
        "304": *not-modified
        4XX: *problem
        5XX: *problem
    post:
      operationId: countByPost
      tags: [boards]
      summary: Count the boards, with the parameters in the body
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [n]
              properties:
                { n: *n-counted, queens: *squares, blocked: *squares, timeout_ms: *timeout, cursor: *cursor,
                  method: *count-method, part: *part }
            examples:
              all: { value: { n: 8 } }
              position: { value: { n: 5, queens: [[0, 2]] } }
      responses: *count-responses

  /random:
    get:
      operationId: random
      tags: [boards]
      summary: Draw boards at random
      description: "Every board can come up. Without `uniform`, some boards come up more often than others."
      parameters:
        - &n-drawn
          name: n
          in: query
          required: true
          example: 8
          schema: &n-random
            { type: integer, minimum: 1, maximum: 1000000, description: "An n above 1,000 needs `format=columns`, and allows no `queens`, `blocked` or `uniform`." }
        - &seed-parameter
          name: seed
          in: query
          schema: &seed
            description: "Within one release, the same seed gives the same answer on every machine."
            oneOf:
              - { type: integer, format: int64, minimum: 0, description: "A JSON number must be below 2^53. Send a larger seed as a string." }
              - { type: string, maxLength: 100, description: "Any text of up to 100 bytes, such as a date." }
        - $ref: "#/components/parameters/queens"
        - $ref: "#/components/parameters/blocked"
        - &draws-parameter
          name: limit
          in: query
          schema: &draws
            { type: integer, minimum: 1, maximum: 100000, default: 1, description: "How many boards to draw. The draws are independent, and must fit in an answer of 256 MiB." }
        - &uniform-parameter
          name: uniform
          in: query
          schema: &uniform
            { type: boolean, default: false, description: "Makes all boards exactly equally likely. If there is not enough time for that, the answer is a 422 `timeout`." }
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/timeout_ms"
      responses: &random-responses
        "200":
          description: "The boards that were drawn. The list is empty if the problem has no board."
          headers: &random-headers
            Solve-Count: { $ref: "#/components/headers/Solve-Count" }
            Solve-Seed: &seed-used { description: "The number that was used as the seed.", required: true, schema: { type: integer, format: int64 } }
            ETag: *etag
            Content-Encoding: *content-encoding
            Vary: *vary
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Boards" }
              examples:
                seeded:
                  summary: GET /random?n=6&seed=1
                  value: [["...Q..", "Q.....", "....Q.", ".Q....", ".....Q", "..Q..."]]
            text/plain:
              schema: *boards-as-text
              examples:
                text:
                  summary: GET /random?n=4&seed=1&format=text
                  value: |
                    .Q..
                    ...Q
                    Q...
                    ..Q.
            image/svg+xml:
              schema: *boards-as-picture
              examples:
                picture:
                  summary: GET /random?n=4&seed=1&format=svg
                  description: This is the start of the answer.
                  value: |
                    <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 6 6" width="360" height="360" role="img" fill="#221e2b">
                    <title>1 board of 4 queens</title>
        "304": *not-modified
        4XX: *problem
        5XX: *problem
    post:
      operationId: randomByPost
      tags: [boards]
      summary: Draw boards at random, with the parameters in the body
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [n]
              properties:
                { n: *n-random, seed: *seed, queens: *squares, blocked: *squares, limit: *draws,
                  uniform: *uniform, format: *format, timeout_ms: *timeout }
            examples:
              seeded: { value: { n: 6, seed: 1 } }
      responses: *random-responses

  /random/columns:
    get:
      operationId: randomColumns
      tags: [boards]
      summary: Draw boards at random as columns
      description: *for-typed-clients
      parameters:
        - *n-drawn
        - *seed-parameter
        - $ref: "#/components/parameters/queens"
        - $ref: "#/components/parameters/blocked"
        - *draws-parameter
        - *uniform-parameter
        - $ref: "#/components/parameters/timeout_ms"
      responses: &random-columns-responses
        "200":
          description: "The boards that were drawn. The list is empty if the problem has no board."
          headers: *random-headers
          content:
            application/json:
              schema: *boards-as-columns
              examples:
                seeded:
                  summary: GET /random/columns?n=8&seed=monday&limit=2
                  value: [[3, 5, 7, 1, 6, 0, 2, 4], [4, 6, 1, 3, 7, 0, 2, 5]]
        "304": *not-modified
        4XX: *problem
        5XX: *problem
    post:
      operationId: randomColumnsByPost
      tags: [boards]
      summary: Draw boards at random as columns, with the parameters in the body
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [n]
              properties:
                { n: *n-random, seed: *seed, queens: *squares, blocked: *squares, limit: *draws,
                  uniform: *uniform, timeout_ms: *timeout }
            examples:
              seeded: { value: { n: 8, seed: "monday", limit: 2 } }
      responses: *random-columns-responses

  /heatmap:
    get:
      operationId: heatmap
      tags: [boards]
      summary: Count the boards that have a queen on each square
      parameters:
        - { name: n, in: query, required: true, example: 8, schema: &n-mapped { type: integer, minimum: 1, maximum: 100 } }
        - $ref: "#/components/parameters/queens"
        - $ref: "#/components/parameters/blocked"
        - name: cap
          in: query
          schema: &cap
            description: "No square is counted beyond this number. So a cap of 1 asks which squares can still be used."
            type: integer
            format: int64
            minimum: 1
            maximum: 9007199254740991
        - $ref: "#/components/parameters/timeout_ms"
        - name: cursor
          in: query
          schema: &heatmap-cursor
            description: "Continues an earlier map, and needs the same `cap` as well as the same problem. It holds every square's count so far, so it can be too long for a URL. Send a long cursor by POST."
            type: string
            pattern: ^[A-Za-z0-9_-]+$
            maxLength: 111800
      responses: &heatmap-responses
        "200":
          description: "The heat map, or as much of it as was decided when time ran out."
          headers:
            Link: { $ref: "#/components/headers/Link" }
            ETag: *etag
            Content-Encoding: *content-encoding
            Vary: *vary
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Heatmap" }
              examples:
                all:
                  summary: GET /heatmap?n=4
                  value: { n: 4, complete: true, squares: [[0, 1, 1, 0], [1, 0, 0, 1], [1, 0, 0, 1], [0, 1, 1, 0]] }
                usable:
                  summary: GET /heatmap?n=5&queens=0:2&cap=1
                  value:
                    { n: 5, complete: true, squares: [[0, 0, 1, 0, 0], [1, 0, 0, 0, 1], [0, 1, 0, 1, 0],
                      [0, 1, 0, 1, 0], [1, 0, 0, 0, 1]] }
        "304": *not-modified
        4XX: *problem
        5XX: *problem
    post:
      operationId: heatmapByPost
      tags: [boards]
      summary: Count the boards that have a queen on each square, with the parameters in the body
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [n]
              properties: { n: *n-mapped, queens: *squares, blocked: *squares, cap: *cap, timeout_ms: *timeout, cursor: *heatmap-cursor }
            examples:
              usable: { value: { n: 5, queens: [[0, 2]], cap: 1 } }
      responses: *heatmap-responses

  /puzzle:
    get:
      operationId: puzzle
      tags: [boards]
      summary: Make a position that has exactly one board
      parameters:
        - { name: n, in: query, required: true, example: 8, schema: &n-puzzle { type: integer, minimum: 4, maximum: 27 } }
        - *seed-parameter
        - name: difficulty
          in: query
          schema: &difficulty
            description: |
              The reasoning that a player needs. `easy` needs one rule: if a row or a column has only one free
              square, a queen goes there. `medium` also needs a second rule: if a queen on a square would
              leave some row or column with no free square, no queen goes there. `hard` needs more than those
              two rules.
            type: string
            enum: [easy, medium, hard]
            default: medium
        - $ref: "#/components/parameters/timeout_ms"
      responses: &puzzle-responses
        "200":
          description: The puzzle.
          headers: { Solve-Seed: *seed-used, ETag: *etag, Content-Encoding: *content-encoding, Vary: *vary }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Puzzle" }
              examples:
                seeded:
                  summary: GET /puzzle?n=6&seed=1
                  value:
                    { n: 6, difficulty: "medium", queens: [[2, 4], [4, 5]], blocked: [],
                      solution: [3, 0, 4, 1, 5, 2] }
        "304": *not-modified
        4XX: *problem
        5XX: *problem
    post:
      operationId: puzzleByPost
      tags: [boards]
      summary: Make a position that has exactly one board, with the parameters in the body
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [n]
              properties: { n: *n-puzzle, seed: *seed, difficulty: *difficulty, timeout_ms: *timeout }
            examples:
              seeded: { value: { n: 6, seed: 1 } }
      responses: *puzzle-responses

  /validate:
    get:
      operationId: validate
      tags: [learning]
      summary: Find a placement's conflicts, and whether it can be completed
      parameters:
        - $ref: "#/components/parameters/board_n"
        - name: board
          in: query
          description: "This is required, unless `queens` is given."
          example: "1302"
          schema: { type: string, description: "One placement of queens, full or partial. It may have 10,000 queens, or n queens if that is more." }
        - $ref: "#/components/parameters/queens"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/blocked"
        - $ref: "#/components/parameters/timeout_ms"
      responses: &validate-responses
        "200":
          description: The verdict.
          headers: &common-headers { ETag: *etag, Content-Encoding: *content-encoding, Vary: *vary }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Validation" }
              examples:
                solved:
                  summary: GET /validate?board=1302
                  value:
                    { n: 4, notation: "columns", queens: [[0, 1], [1, 3], [2, 0], [3, 2]], solved: true,
                      conflict_count: 0, conflicts: [], completable: true, completion: [1, 3, 0, 2], on_blocked: [],
                      correct: true, summary: "Solved: no queen attacks another.", skipped: { count: 0, lines: [] } }
                conflict:
                  summary: GET /validate?n=4&queens=0:0,1:1
                  value:
                    { n: 4, notation: "squares", queens: [[0, 0], [1, 1]], solved: false, conflict_count: 1,
                      conflicts: [{ a: [0, 0], b: [1, 1], line: "diagonal" }], completable: false, remove: [[0, 0],
                      [1, 1]], on_blocked: [], correct: false,
                      summary: "Not solved: the queens at (0,0) and (1,1) share a diagonal.", skipped: { count: 0,
                      lines: [] } }
        "304": *not-modified
        4XX: *problem
        5XX: *problem
    post:
      operationId: validateByPost
      tags: [learning]
      summary: Find the conflicts of a placement that is sent in the body
      parameters:
        - $ref: "#/components/parameters/board_n"
        - $ref: "#/components/parameters/queens"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/blocked"
        - $ref: "#/components/parameters/timeout_ms"
      requestBody:
        content:
          text/plain:
            schema: &pasted { type: string, description: "Text in UTF-8, in any notation that docs/notations.md describes. Every body that is not a JSON object of parameters is read in this way." }
            examples:
              solved: { value: "1302" }
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                n: &n-any { type: integer, minimum: 1, maximum: 1000000 }
                queens: *squares
                board: &written { oneOf: [{ type: string }, { type: array, items: {} }] }
                notation: &notation { $ref: "#/components/schemas/Notation" }
                blocked: *squares
                timeout_ms: *timeout
            examples:
              conflict: { value: { n: 4, queens: [[0, 0], [1, 1]] } }
      responses: *validate-responses

  /grade:
    get:
      operationId: grade
      tags: [learning]
      summary: Check whether a solver's output is right
      parameters:
        - name: n
          in: query
          required: true
          example: 8
          schema: &n-graded
            { type: integer, minimum: 1, maximum: 1000000, description: "With `expect=all`, n may be up to 13. With `expect=count`, it may be up to 20." }
        - { name: boards, in: query, required: true, example: "04752613", schema: { type: string } }
        - &expect-grade
          name: expect
          in: query
          schema: &expect
            description: |
              What the solver was asked to print. With `all`, the output must have every board exactly once.
              With `one`, it must have at least one board, and no invalid board. With `count`, it must have
              the number of boards. Sizes 2 and 3 have no board, so there the output must be empty, or say
              that there is no board.
            type: string
            enum: [all, one, count]
            default: all
        - &format-grade
          name: format
          in: query
          schema: &verdict-format { type: string, enum: [json, text], default: json }
        - $ref: "#/components/parameters/notation"
        - &unique-grade
          name: unique
          in: query
          schema: &unique-classes
            { type: boolean, default: false, description: "Expects classes rather than boards. Any board of a class may stand for the class." }
        - $ref: "#/components/parameters/timeout_ms"
      responses: &grade-responses
        "200":
          description: The grade.
          headers: *common-headers
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Grade" }
              examples:
                right:
                  summary: GET /grade?n=4&boards=1302%0A2031
                  value:
                    { n: 4, notation: "columns", expect: "all", correct: true,
                      summary: "Correct: all 2 boards for n = 4 are there, each once.", expected: 2, given: 2,
                      valid: 2, invalid: 0, duplicates: 0, missing: 0, in_order: true, examples: { invalid: [],
                      duplicates: [], missing: [] }, skipped: { count: 0, lines: [] }, remarks: { count: 0,
                      lines: [] } }
                incomplete:
                  summary: GET /grade?n=4&boards=[[1,3,0,2]]
                  value:
                    { n: 4, notation: "columns", expect: "all", correct: false,
                      summary: "Not correct: 1 of the 2 boards is missing; it would be right with expect=one.",
                      expected: 2, given: 1, valid: 1, invalid: 0, duplicates: 0, missing: 1, in_order: true,
                      examples: { invalid: [], duplicates: [], missing: [[2, 0, 3, 1]] }, skipped: { count: 0,
                      lines: [] }, remarks: { count: 0, lines: [] }, suggestion: { expect: "one" } }
                large-count:
                  summary: GET /grade?n=8&expect=count&boards=9007199254740993
                  value:
                    { n: 8, notation: "auto", expect: "count", correct: false,
                      summary: "Not correct: the output says 9007199254740993, but n = 8 has 92 boards.",
                      expected: 92, given: "9007199254740993", valid: 0, invalid: 0, duplicates: 0, missing: 0,
                      in_order: true, examples: { invalid: [], duplicates: [], missing: [] }, skipped: { count: 0,
                      lines: [] }, remarks: { count: 0, lines: [] } }
            text/plain:
              schema: { type: string, description: "The summary, followed by drawings of the faulty boards." }
              examples:
                text:
                  summary: GET /grade?n=4&boards=1302&format=text
                  value: |
                    Not correct: 1 of the 2 boards is missing; it would be right with expect=one.

                    Missing:
                      ..Q.
                      Q...
                      ...Q
                      .Q..
        "304": *not-modified
        4XX: *problem
        5XX: *problem
    post:
      operationId: gradeByPost
      tags: [learning]
      summary: Check a solver's output that is sent in the body
      parameters:
        - { name: n, in: query, description: "This is required, either here or in the JSON body.", schema: *n-graded }
        - $ref: "#/components/parameters/notation"
        - *expect-grade
        - *format-grade
        - *unique-grade
        - $ref: "#/components/parameters/timeout_ms"
      requestBody:
        content:
          text/plain:
            schema: *pasted
            examples:
              right: { summary: "POST /grade?n=4", value: "1302\n2031" }
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [boards]
              properties:
                n: *n-graded
                boards: *written
                expect: *expect
                format: *verdict-format
                notation: *notation
                unique: *unique-classes
                timeout_ms: *timeout
            examples:
              incomplete: { value: { n: 4, boards: [[1, 3, 0, 2]] } }
      responses: *grade-responses

  /trace:
    get:
      operationId: trace
      tags: [learning]
      summary: Show each step of the backtracking search
      parameters:
        - { name: n, in: query, required: true, example: 8, schema: &n-traced { type: integer, minimum: 1, maximum: 10 } }
        - name: method
          in: query
          schema: &method
            description: |
              How the search finds out whether a square is attacked. `scan` walks along the square's column
              and diagonals. `sets` looks the square up in sets of the columns and diagonals that are taken.
              `bits` keeps bit masks, and visits only the free squares.
            type: string
            enum: [scan, sets, bits]
            default: scan
        - name: limit
          in: query
          schema: &steps { type: integer, minimum: 1, maximum: 50000, default: 20000, description: "The most steps that the answer may hold." }
        - $ref: "#/components/parameters/timeout_ms"
      responses: &trace-responses
        "200":
          description: The steps.
          headers: *common-headers
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Trace" }
              examples:
                start:
                  summary: GET /trace?n=4&method=sets&limit=2
                  value:
                    { n: 4, method: "sets", complete: false, solutions: 2, checks: 115, steps: [{ op: "place", row: 0,
                      col: 0 }, { op: "reject", row: 1, col: 0, by: [0, 0] }] }
        "304": *not-modified
        4XX: *problem
        5XX: *problem
    post:
      operationId: traceByPost
      tags: [learning]
      summary: Show each step of the backtracking search, with the parameters in the body
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [n]
              properties: { n: *n-traced, method: *method, limit: *steps, timeout_ms: *timeout }
            examples:
              start: { value: { n: 4, method: "sets", limit: 2 } }
      responses: *trace-responses

  /healthz:
    get:
      operationId: health
      tags: [operators]
      summary: Ask whether the service is alive
      responses:
        "200":
          description: "The service is alive."
          content:
            application/json:
              schema: &well { type: object, required: [status], properties: { status: { type: string, const: ok } } }
              examples:
                alive:
                  summary: GET /healthz
                  value: { status: "ok" }
  /readyz:
    get:
      operationId: ready
      tags: [operators]
      summary: Ask whether the service takes work (503 only while it shuts down)
      responses:
        "200":
          description: "The service takes work."
          content:
            application/json:
              schema: *well
              examples:
                ready:
                  summary: GET /readyz
                  value: { status: "ok" }
        "503": *problem
  /metrics:
    get:
      operationId: metrics
      tags: [operators]
      summary: Get the metrics for Prometheus
      responses:
        "200":
          description: The metrics.
          headers: *common-headers
          content:
            text/plain:
              schema: { type: string }
              examples:
                start:
                  summary: GET /metrics
                  description: This is the start of the answer.
                  value: |
                    # HELP nqueens_requests_total Requests that have ended.
                    # TYPE nqueens_requests_total counter
  /openapi.yaml:
    get:
      operationId: openapi
      tags: [operators]
      summary: Get this document
      responses:
        "200":
          description: The document.
          headers: *common-headers
          content:
            application/yaml:
              schema: { type: string }
              examples:
                start:
                  summary: GET /openapi.yaml
                  description: This is the start of the answer.
                  value: |
                    openapi: 3.1.0
                    info:
                      title: nqueens
  /:
    get:
      operationId: page
      tags: [operators]
      summary: Get the web page
      responses:
        "200":
          description: The page.
          headers: *common-headers
          content:
            text/html:
              schema: { type: string }
              examples:
                start:
                  summary: GET /
                  description: This is the start of the answer.
                  value: |
                    <!doctype html>
                    <html lang="en">

components:
  parameters:
    timeout_ms: { name: timeout_ms, in: query, schema: *timeout }
    cursor: { name: cursor, in: query, schema: *cursor }
    format: { name: format, in: query, schema: *format }
    notation: { name: notation, in: query, schema: *notation }
    board_n: { name: n, in: query, description: "The size. It is needed if the way in which the queens are written does not show the size.", schema: *n-any }
    queens:
      name: queens
      in: query
      description: "The squares that must hold a queen, written as `0:2,3:1` or `[[0,2],[3,1]]`. In a query, both forms are strings."
      schema: { type: string }
    blocked:
      name: blocked
      in: query
      description: "The squares that must stay empty, written as `0:2,3:1` or `[[0,2],[3,1]]`. In a query, both forms are strings."
      schema: { type: string }

  headers:
    Solve-Count: { description: "The number of boards in this answer.", required: true, schema: { type: integer } }
    ETag:
      description: "Names this answer for `If-None-Match`. Only an answer that may be cached has one. The compressed and the plain answer have different tags."
      schema: { type: string }
    Content-Encoding:
      description: "Says that the body is compressed. It is sent if the request's `Accept-Encoding` allows gzip, and the body is over about 1 kB."
      schema: { type: string, const: gzip }
    Vary:
      description: "Names the request headers on which the answer depends. It has `Accept-Encoding` if the answer is large enough to be compressed."
      schema: { type: string }
    Link:
      description: |
        The request that goes on from this answer, as `<?…&cursor=…>; rel="next"`. The header is left out if
        the answer is complete, if the request was a POST, or if the headers would pass 4 kB.
      schema: { type: string }

  responses:
    NotModified:
      description: "The answer has not changed: the request's If-None-Match header named its ETag."
    Problem:
      description: "An error, in the format of RFC 9457."
      headers:
        Retry-After: { description: "With a 429 or a 503, the seconds to wait before trying again.", schema: { type: integer } }
        Allow: { description: "With a 405, the methods that the route allows.", schema: { type: string } }
        Content-Encoding: *content-encoding
        Vary: *vary
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
          examples:
            invalid:
              summary: GET /solve?n=0
              value:
                { title: "Bad Request", status: 400, code: "invalid_parameter", parameter: "n",
                  detail: "n must be a whole number from 1 to 1000, not \"0\"" }
            timeout:
              summary: GET /solve?n=20&offset=30000000000&timeout_ms=500
              description: The figures depend on how far the service came.
              value:
                { title: "Unprocessable Content", status: 422, code: "timeout",
                  detail: "time ran out; no board was found yet, so send this cursor to go on",
                  cursor: "BHAw6I8bAAAAQAWQwgUAAAAAAAAAg3KCHBAAAAA8MAAAAAAAAA9-GyDoR8EIcVaJjgggr4",
                  to_skip: 30000000000 }
            draining:
              summary: A search that was stopped because the service shut down
              value:
                { title: "Service Unavailable", status: 503, code: "draining",
                  detail: "the server is shutting down; try again with this cursor, which keeps the work so far",
                  cursor: "BHAw6I8bAAAAQAWQwwkAAAAAAAAAQhZVcCAAAAAw3AAAAAAAAQRwVNN62qkKfMRO7Gw2ub" }
            too-fast:
              summary: A client that passes the limits of docs/deploy/nginx.conf
              value: { title: "Proxy Error", status: 429, code: "proxy_error", detail: "the proxy refused the request, or no replica answered it" }

  schemas:
    Timeout:
      description: "How many milliseconds the request may take from its arrival. Time spent waiting behind other requests counts too."
      type: integer
      minimum: 1
      maximum: 30000
      default: 2000
    Cursor:
      description: |
        Continues an earlier answer, on any replica of the service and in any later release. Send it with the
        same `n`, `queens`, `blocked`, `unique` and `part` as before.
      type: string
      pattern: ^[A-Za-z0-9_-]+$
      maxLength: 1700
    Format: { type: string, enum: [boards, columns, text, svg], default: boards }
    Notation: { type: string, enum: [auto, boards, grid, matrix, columns, columns1, squares, squares1, algebraic, fen] }
    Square:
      description: A row and a column.
      type: array
      items: &whole { type: integer, minimum: 0 }
      minItems: 2
      maxItems: 2
    Squares:
      oneOf:
        - { type: string, examples: ["0:2,3:1"] }
        - &square-list { type: array, items: &square { $ref: "#/components/schemas/Square" } }
    Columns: { description: The queen's column in each row., type: array, items: *whole }
    Boards:
      type: array
      items:
        anyOf:
          - &rows { type: array, items: { type: string, pattern: "^\\.*Q\\.*$" } }
          - &columns { $ref: "#/components/schemas/Columns" }
    LargeCount:
      description: |
        A count is a number up to 2^53 - 1. A larger count is a string of digits, because JavaScript would
        round the number. `BigInt(count)` reads both forms.
      oneOf:
        - { type: integer, format: int64, minimum: 0, maximum: 9007199254740991 }
        - { type: string, pattern: "^[0-9]+$" }
    Page:
      description: "A page has either `boards` or `columns`: the member is named after the request's `format`."
      type: object
      additionalProperties: false
      required: [n, complete]
      properties:
        n: *whole
        complete: { type: boolean, description: "Whether this is the last page. Every other page has a `cursor`." }
        cursor: *cursor
        boards: { type: array, items: *rows }
        columns: { type: array, items: *columns }
    Count:
      oneOf:
        - type: object
          additionalProperties: false
          required: [n, complete, count]
          properties:
            n: *whole
            part: *part
            method: &method-used { type: string, enum: [colours, halves, search], description: "The method that was used. It is present if `method` or `part` was given." }
            problem: { type: string, description: "An id that is the same in all the parts of one problem. It is present if `part` was given." }
            turns: { type: integer, format: int64, description: "How often a rotation left one of this part's boards unchanged. It is present for a `part` of an empty board. To get `unique`, add up `count` and `turns` of all the parts, divide by 8, and round up." }
            check: { type: string, description: "A digest of the other members, by which `nqueens-count --merge` notices a damaged answer. It is present if `part` was given." }
            complete: { type: boolean, const: true }
            count: { $ref: "#/components/schemas/LargeCount", description: "The number of boards." }
            unique: { $ref: "#/components/schemas/LargeCount", description: "The number of classes. It is left out if `queens`, `blocked` or `part` was given." }
        - type: object
          additionalProperties: false
          required: [n, complete, progress, counted, cursor]
          properties:
            n: *whole
            part: *part
            method: *method-used
            complete: { type: boolean, const: false }
            progress: { type: number, minimum: 0, exclusiveMaximum: 1, description: "An estimate of the share of the whole count's time that has passed, with the earlier requests included." }
            counted: { $ref: "#/components/schemas/LargeCount", description: "The boards that have been counted so far." }
            cursor: *cursor
    Heatmap:
      type: object
      additionalProperties: false
      required: [n, complete, squares]
      properties:
        n: *whole
        complete: { type: boolean, description: Whether every square is decided. }
        squares:
          description: "For each square, row by row, how many boards have a queen there. A square that was undecided when time ran out is `null`."
          type: array
          items: { type: array, items: { type: [integer, "null"], format: int64 } }
        progress: { type: number, minimum: 0, exclusiveMaximum: 1, description: "An estimate of the share of the work that is done. It is left out if the map is complete." }
        cursor: *heatmap-cursor
    Puzzle:
      type: object
      additionalProperties: false
      required: [n, difficulty, queens, blocked, solution]
      properties:
        n: *whole
        difficulty: { type: string, enum: [easy, medium, hard], description: "The difficulty of this puzzle. It is lower than you asked for if the size is too small to have a harder puzzle." }
        queens: *square-list
        blocked: *square-list
        solution: *columns
    Validation:
      type: object
      additionalProperties: false
      required: [n, notation, solved, conflict_count, conflicts, completable, on_blocked, correct, summary, skipped]
      properties:
        n: *whole
        notation: *notation
        queens: { description: "The queens that were read. They are left out above n = 1,000.", type: array, items: *square }
        solved: { type: boolean }
        conflict_count: { type: integer, format: int64, description: "How many pairs of queens share a row, a column or a diagonal." }
        conflicts:
          type: array
          maxItems: 1000
          items:
            type: object
            additionalProperties: false
            required: [a, b, line]
            properties: { a: *square, b: *square, line: { type: string, enum: [row, column, diagonal] } }
        completable: { type: [boolean, "null"], description: "Whether some board has all these queens. It is `null` if time ran out. Above n = 1,000, it is also `null` for a partial placement that has no fault." }
        completion: *columns
        remove:
          description: |
            If `completable` is false, these are the queens to take off so that the position can be completed.
            The set is minimal: if you put any one queen back, the position is a dead end again. It is `null`
            if the blocked squares alone leave no board, if time ran out, or if n is above 1,000.
          type: [array, "null"]
          items: *square
        on_blocked: { description: "The first 1,000 queens that stand on blocked squares.", type: array, maxItems: 1000, items: *square }
        correct: { type: boolean, description: The same as `solved`. }
        summary: &summary { type: string, description: "The verdict in one plain sentence." }
        skipped: &skipped
          $ref: "#/components/schemas/Skipped"
          description: "The lines that have a digit or a queen, but are no part of any board. `count` says how many there are, and `lines` has the first few."
    Skipped:
      description: How many lines there are of some kind, and a few of them.
      type: object
      additionalProperties: false
      required: [count, lines]
      properties:
        count: *whole
        lines:
          type: array
          maxItems: 5
          items:
            type: object
            additionalProperties: false
            required: [line, text]
            properties: { line: &line { type: integer, minimum: 1 }, text: { type: string } }
    Grade:
      description: |
        The verdict on a solver's output. With `expect=all`, `given = valid + invalid + duplicates`, and
        `expected = valid + missing`. With `expect=one`, `expected` is 1, or 0 if the size has no board, and a
        repeated board counts as valid. With `expect=count`, `expected` is the right number, and `given` is
        the number that the solver printed.

        Two things in an output are not counted as boards: a starting position that is printed first, and a
        second copy of the whole list under a caption. If the output states a total that is wrong, `correct`
        is false.
      type: object
      additionalProperties: false
      required:
        [n, notation, expect, correct, summary, expected, given, valid, invalid, duplicates, missing, in_order, examples, skipped, remarks]
      properties:
        n: *whole
        notation:
          $ref: "#/components/schemas/Notation"
          description: "The notation in which the boards were read. It is `auto` if the output has no board."
        expect: *expect
        correct: { type: boolean }
        summary: *summary
        skipped: *skipped
        remarks:
          $ref: "#/components/schemas/Skipped"
          description: "The lines that belong to no board, and are not repeated with each board. `lines` has the first few of them and the last. A line that gives the count is not among them."
        suggestion:
          description: "If the output would be right with other parameters, this has the parameters to change and their new values."
          type: object
          additionalProperties: false
          properties: { n: *whole, expect: { type: string, enum: [all, one, count] }, unique: { type: boolean } }
        expected: *whole
        given: { $ref: "#/components/schemas/LargeCount" }
        valid: *whole
        invalid: *whole
        duplicates: *whole
        missing: *whole
        in_order: { type: boolean, description: Whether the valid boards come in the order of /solve. }
        examples:
          type: object
          additionalProperties: false
          required: [invalid, duplicates, missing]
          properties:
            invalid:
              type: array
              maxItems: 20
              items:
                type: object
                additionalProperties: false
                required: [index, place, line, reason, queens]
                properties:
                  index: &index { type: integer, minimum: 0, description: "The board's place in the output, counted from 0." }
                  place: &place { type: integer, minimum: 1, description: "The board's place in the output, counted from 1." }
                  line: *line
                  reason: { type: string }
                  queens: *square-list
            duplicates:
              type: array
              maxItems: 20
              items:
                type: object
                additionalProperties: false
                required: [index, place, line, same_as, same_as_line]
                properties: { index: *index, place: *place, line: *line, same_as: *index, same_as_line: *line }
            missing: { type: array, maxItems: 20, items: *columns }
    Trace:
      type: object
      additionalProperties: false
      required: [n, method, complete, solutions, checks, steps]
      properties:
        n: *whole
        method: *method
        complete: { type: boolean, description: "Whether `steps` holds every step of the search." }
        solutions: { type: integer, description: "The number of boards that the whole search finds." }
        checks: { type: integer, description: "The number of cells or set entries that the whole search reads." }
        steps:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [op]
            properties:
              op: { type: string, enum: [place, reject, remove, solution] }
              row: *whole
              col: *whole
              by: *square
    Problem:
      type: object
      additionalProperties: false
      required: [title, status, code, detail]
      properties:
        title: { type: string }
        status: { type: integer }
        code:
          description: "Names the error. `proxy_error` comes from the supplied nginx configuration, and never from the service."
          type: string
          enum:
            - missing_parameter
            - invalid_parameter
            - unknown_parameter
            - invalid_json
            - invalid_cursor
            - unreadable_board
            - ambiguous_board
            - malformed_request
            - not_found
            - method_not_allowed
            - body_too_large
            - request_too_long
            - unsupported_encoding
            - too_many_boards
            - timeout
            - over_budget
            - internal_error
            - overloaded
            - draining
            - proxy_error
        parameter: { type: string, description: The parameter at fault. }
        detail: { type: string, description: "Says what caused the error, and what is allowed." }
        line: { type: integer, minimum: 1, description: "The line of a board or an output that is at fault." }
        cursor:
          type: string
          description: "A 422 or 503 has this cursor if the search started from a cursor, or has made progress. Send it to go on from there."
        to_skip: { type: integer, format: int64, description: "If time ran out while an `offset` was being skipped, this is how many boards are still to be skipped." }
