openapi: 3.1.0
info:
  title: nqueens
  version: 2.0.0
  description: |
    Lists, counts, draws, checks and traces N-Queens boards. Rows and columns count from 0.

    Parameters come in the query, or with POST in a JSON object or a form, whatever the
    Content-Type. Letter case in names and keywords, and spaces around values, do not matter. An
    empty optional value means the default. An unknown parameter, or one given twice with different
    values, is a 400. Every route also answers HEAD and OPTIONS; the operators' routes ignore their
    query and body.

    A GET answer that depends on the request alone has an ETag and may be cached for an hour. All
    others are `no-store`. Every answer has the `X-Request-Id` under which it is logged: the
    request's own, if that has up to 128 visible ASCII characters.
servers:
  - url: .
security: []
tags:
  - { name: boards, description: Finding and counting boards }
  - { name: learning, description: Checking and watching solvers }
  - { name: operators, description: Probes and files }

paths:
  /solve:
    get:
      operationId: solve
      tags: [boards]
      summary: A page of boards
      description: &solve-description |
        Up to n = 27, boards ascend by their column in row 0, then row 1, and so on. Above, the
        order is fixed but arbitrary. Only `Solve-Status: complete` marks the end, and `[]` always
        means that no board follows. A body stays within 256 MiB.
      parameters:
        - &n-listed { name: n, in: query, required: true, schema: &n-wide { type: integer, minimum: 1, maximum: 1000 } }
        - &limit-parameter
          name: limit
          in: query
          schema: &limit
            description: |
              The most boards in this answer. `all` gives the whole list or a 422, never a part.
              The default is `all` up to n = 12; above, 1,000, or as many as fit in 1 MiB. For `svg` it is 100.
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
              Only the first board of each class under rotation and reflection. For n up to 27,
              without `queens` or `blocked`.
            type: boolean
            default: false
        - $ref: "#/components/parameters/format"
        - &offset-parameter
          name: offset
          in: query
          schema: &offset
            description: Boards to skip. Not with a `cursor`, which keeps what is still to be skipped.
            type: integer
            format: int64
            minimum: 0
            maximum: 9007199254740991
      responses: &solve-responses
        "200":
          description: The boards, as a bare array.
          headers: &solve-headers
            Solve-Status:
              description: "`complete`: no board follows. Else why the page stopped."
              required: true
              schema: { type: string, enum: [complete, limit, timeout] }
            Solve-Count: { $ref: "#/components/headers/Solve-Count" }
            Solve-Cursor:
              description: Unless complete, send the same parameters again with this `cursor`.
              schema: { $ref: "#/components/schemas/Cursor" }
            Link: { $ref: "#/components/headers/Link" }
          content: &boards-content
            application/json:
              schema: { $ref: "#/components/schemas/Boards" }
            text/plain:
              schema: { type: string, description: "A row a line, and an empty line between boards." }
            image/svg+xml:
              schema: { type: string, description: "A picture of up to 100 boards, with given queens and blocked squares marked." }
        "304": &not-modified { $ref: "#/components/responses/NotModified" }
        4XX: &problem { $ref: "#/components/responses/Problem" }
        5XX: *problem
    post:
      operationId: solveByPost
      tags: [boards]
      summary: A page of boards, for long parameters
      description: *solve-description
      requestBody:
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
      responses: *solve-responses

  /solve/columns:
    get:
      operationId: solveColumns
      tags: [boards]
      summary: /solve with format=columns, under a type of its own
      description: &for-typed-clients For generated clients, which cannot make an answer's type follow `format`.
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
          content: &columns-content
            application/json:
              schema: { type: array, items: { $ref: "#/components/schemas/Columns" } }
        "304": *not-modified
        4XX: *problem
        5XX: *problem
    post:
      operationId: solveColumnsByPost
      tags: [boards]
      summary: The same, for long parameters
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [n]
              properties:
                { n: *n-wide, limit: *limit, timeout_ms: *timeout, cursor: *cursor, queens: *squares,
                  blocked: *squares, unique: *unique-boards, offset: *offset }
      responses: *solve-columns-responses

  /count:
    get:
      operationId: count
      tags: [boards]
      summary: How many boards there are
      parameters:
        - name: n
          in: query
          required: true
          schema: &n-counted
            { type: integer, minimum: 1, maximum: 1000, description: "Above 27 only with `queens` or `blocked`; on a server with a GPU, above 30." }
        - $ref: "#/components/parameters/queens"
        - $ref: "#/components/parameters/blocked"
        - $ref: "#/components/parameters/timeout_ms"
        - $ref: "#/components/parameters/cursor"
        - name: shard
          in: query
          schema: &shard
            description: "As `part`, but always by `halves`, and with nothing in the answer for merging."
            type: string
            pattern: ^\d+/\d+$
        - name: method
          in: query
          schema: &count-method
            description: >-
              `auto` picks the fastest. `colours` goes up to n = 22 here, and further in `nqueens-count`;
              `halves` up to 27. `search` needs `queens` or `blocked`. A cursor goes on by the method that made it.
            type: string
            enum: [auto, colours, halves, search]
            default: auto
        - name: part
          in: query
          schema: &part
            description: "`i/k`: part i, from 0, of at most 1,000,000. The parts of one method sum to the whole."
            type: string
            pattern: ^\d+/\d+$
      responses: &count-responses
        "200":
          description: The count, or how far it has come.
          headers:
            Solve-Device: { description: "On a server with a GPU: whether that had a share.", schema: { type: string, enum: [cpu, gpu] } }
            Link: { $ref: "#/components/headers/Link" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Count" }
        "304": *not-modified
        4XX: *problem
        5XX: *problem
    post:
      operationId: countByPost
      tags: [boards]
      summary: How many boards there are, for long parameters
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [n]
              properties:
                { n: *n-counted, queens: *squares, blocked: *squares, timeout_ms: *timeout, cursor: *cursor,
                  shard: *shard, method: *count-method, part: *part }
      responses: *count-responses

  /random:
    get:
      operationId: random
      tags: [boards]
      summary: Boards at random
      description: Every board can come up, but without `uniform` not equally often.
      parameters:
        - &n-drawn
          name: n
          in: query
          required: true
          schema: &n-random
            { type: integer, minimum: 1, maximum: 1000000, description: "Above 1,000 only with `format=columns`, and no `queens`, `blocked` or `uniform`." }
        - &seed-parameter
          name: seed
          in: query
          schema: &seed
            description: Within a release, a seed gives the same answer on every machine.
            oneOf:
              - { type: integer, format: int64, minimum: 0, description: "In JSON, below 2^53; send a larger one as a string." }
              - { type: string, maxLength: 100, description: "Any text of up to 100 bytes, such as a date." }
        - $ref: "#/components/parameters/queens"
        - $ref: "#/components/parameters/blocked"
        - &draws-parameter
          name: limit
          in: query
          schema: &draws
            { type: integer, minimum: 1, maximum: 100000, default: 1, description: "Independent draws, within 256 MiB." }
        - &uniform-parameter
          name: uniform
          in: query
          schema: &uniform
            { type: boolean, default: false, description: "Every board is exactly as likely, or the answer is a 422 `timeout`." }
        - $ref: "#/components/parameters/format"
        - $ref: "#/components/parameters/timeout_ms"
      responses: &random-responses
        "200":
          description: The draws, or none if there is no board.
          headers: &random-headers
            Solve-Count: { $ref: "#/components/headers/Solve-Count" }
            Solve-Seed: &seed-used { description: The seed used., required: true, schema: { type: integer, format: int64 } }
          content: *boards-content
        "304": *not-modified
        4XX: *problem
        5XX: *problem
    post:
      operationId: randomByPost
      tags: [boards]
      summary: Boards at random, for long parameters
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [n]
              properties:
                { n: *n-random, seed: *seed, queens: *squares, blocked: *squares, limit: *draws,
                  uniform: *uniform, format: *format, timeout_ms: *timeout }
      responses: *random-responses

  /random/columns:
    get:
      operationId: randomColumns
      tags: [boards]
      summary: /random with format=columns, under a type of its own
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
        "200": { description: "The draws, or none if there is no board.", headers: *random-headers, content: *columns-content }
        "304": *not-modified
        4XX: *problem
        5XX: *problem
    post:
      operationId: randomColumnsByPost
      tags: [boards]
      summary: The same, by POST
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [n]
              properties:
                { n: *n-random, seed: *seed, queens: *squares, blocked: *squares, limit: *draws,
                  uniform: *uniform, timeout_ms: *timeout }
      responses: *random-columns-responses

  /heatmap:
    get:
      operationId: heatmap
      tags: [boards]
      summary: For each square, how many boards have a queen there
      parameters:
        - { name: n, in: query, required: true, schema: &n-mapped { type: integer, minimum: 1, maximum: 100 } }
        - $ref: "#/components/parameters/queens"
        - $ref: "#/components/parameters/blocked"
        - name: cap
          in: query
          schema: &cap
            description: Each number stops here, so 1 asks which squares can still be used.
            type: integer
            format: int64
            minimum: 1
            maximum: 9007199254740991
        - $ref: "#/components/parameters/timeout_ms"
        - name: cursor
          in: query
          schema: &heatmap-cursor
            description: As on other routes, but tied to `cap` too. It holds the squares so far, so send a long one by POST.
            type: string
            pattern: ^[A-Za-z0-9_-]+$
            maxLength: 111800
      responses: &heatmap-responses
        "200":
          description: The map, or as much of it as is decided.
          headers:
            Link: { $ref: "#/components/headers/Link" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Heatmap" }
        "304": *not-modified
        4XX: *problem
        5XX: *problem
    post:
      operationId: heatmapByPost
      tags: [boards]
      summary: The same, for long parameters
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [n]
              properties: { n: *n-mapped, queens: *squares, blocked: *squares, cap: *cap, timeout_ms: *timeout, cursor: *heatmap-cursor }
      responses: *heatmap-responses

  /puzzle:
    get:
      operationId: puzzle
      tags: [boards]
      summary: A position with exactly one board
      parameters:
        - { name: n, in: query, required: true, schema: &n-puzzle { type: integer, minimum: 4, maximum: 27 } }
        - *seed-parameter
        - name: difficulty
          in: query
          schema: &difficulty
            description: |
              `easy` needs only "this row or column has one free square". `medium` also needs "a queen
              here would leave some row or column none". `hard` needs more than both.
            type: string
            enum: [easy, medium, hard]
            default: medium
        - $ref: "#/components/parameters/timeout_ms"
      responses: &puzzle-responses
        "200":
          description: The puzzle.
          headers: { Solve-Seed: *seed-used }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Puzzle" }
        "304": *not-modified
        4XX: *problem
        5XX: *problem
    post:
      operationId: puzzleByPost
      tags: [boards]
      summary: The same, by POST
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [n]
              properties: { n: *n-puzzle, seed: *seed, difficulty: *difficulty, timeout_ms: *timeout }
      responses: *puzzle-responses

  /validate:
    get:
      operationId: validate
      tags: [learning]
      summary: One board's conflicts, and whether it can be finished
      parameters:
        - $ref: "#/components/parameters/board_n"
        - name: board
          in: query
          description: Required, unless `queens` is given.
          schema: { type: string, description: "One board, full or partial, of at most 10,000 queens or one for each row." }
        - $ref: "#/components/parameters/queens"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/blocked"
        - $ref: "#/components/parameters/timeout_ms"
      responses: &validate-responses
        "200":
          description: The verdict.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Validation" }
        "304": *not-modified
        4XX: *problem
        5XX: *problem
    post:
      operationId: validateByPost
      tags: [learning]
      summary: The same for a board in the body
      parameters:
        - $ref: "#/components/parameters/board_n"
        - $ref: "#/components/parameters/queens"
        - $ref: "#/components/parameters/notation"
        - $ref: "#/components/parameters/blocked"
        - $ref: "#/components/parameters/timeout_ms"
      requestBody:
        content:
          text/plain: &pasted
            schema: { type: string, description: "Any body that is not a JSON object of parameters, as docs/notations.md defines it. UTF-8." }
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
      responses: *validate-responses

  /grade:
    get:
      operationId: grade
      tags: [learning]
      summary: Whether a solver's output is right
      parameters:
        - name: n
          in: query
          required: true
          schema: &n-graded
            { type: integer, minimum: 1, maximum: 1000000, description: "Up to 13 for `expect=all`, and 20 for `count`." }
        - { name: boards, in: query, required: true, schema: { type: string } }
        - &expect-grade
          name: expect
          in: query
          schema: &expect
            description: |
              `all`: every board, once. `one`: at least one board, and no invalid one. `count`: the
              number of boards. For n = 2 and 3, an output that is empty or says that there is none.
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
            { type: boolean, default: false, description: Expect one board of each class; any member stands for it. }
        - $ref: "#/components/parameters/timeout_ms"
      responses: &grade-responses
        "200":
          description: The grade.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Grade" }
            text/plain:
              schema: { type: string, description: "The summary, and the examples drawn." }
        "304": *not-modified
        4XX: *problem
        5XX: *problem
    post:
      operationId: gradeByPost
      tags: [learning]
      summary: The same for output in the body
      parameters:
        - { name: n, in: query, description: Required here or in the JSON body., schema: *n-graded }
        - $ref: "#/components/parameters/notation"
        - *expect-grade
        - *format-grade
        - *unique-grade
        - $ref: "#/components/parameters/timeout_ms"
      requestBody:
        content:
          text/plain: *pasted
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
      responses: *grade-responses

  /trace:
    get:
      operationId: trace
      tags: [learning]
      summary: The backtracking search, step by step
      parameters:
        - { name: n, in: query, required: true, schema: &n-traced { type: integer, minimum: 1, maximum: 10 } }
        - name: method
          in: query
          schema: &method
            description: |
              `scan` walks the board along a square's lines, `sets` looks it up among the taken
              lines, and `bits` visits free squares only.
            type: string
            enum: [scan, sets, bits]
            default: scan
        - name: limit
          in: query
          schema: &steps { type: integer, minimum: 1, maximum: 50000, default: 20000, description: The most steps. }
        - $ref: "#/components/parameters/timeout_ms"
      responses: &trace-responses
        "200":
          description: The steps.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Trace" }
        "304": *not-modified
        4XX: *problem
        5XX: *problem
    post:
      operationId: traceByPost
      tags: [learning]
      summary: The backtracking search, by POST
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [n]
              properties: { n: *n-traced, method: *method, limit: *steps, timeout_ms: *timeout }
      responses: *trace-responses

  /healthz:
    get:
      operationId: health
      tags: [operators]
      summary: Whether the service is alive
      responses:
        "200": &well
          description: It is.
          content:
            application/json:
              schema: { type: object, required: [status], properties: { status: { type: string, const: ok } } }
  /readyz:
    get:
      operationId: ready
      tags: [operators]
      summary: Whether the service takes work; 503 only while draining
      responses: { "200": *well, "503": *problem }
  /metrics:
    get:
      operationId: metrics
      tags: [operators]
      summary: Metrics for Prometheus
      responses:
        "200": { description: The metrics., content: { text/plain: { schema: { type: string } } } }
  /openapi.yaml:
    get:
      operationId: openapi
      tags: [operators]
      summary: This document
      responses:
        "200": { description: The document., content: { application/yaml: { schema: { type: string } } } }
  /:
    get:
      operationId: page
      tags: [operators]
      summary: The web page
      responses:
        "200": { description: The page., content: { text/html: { schema: { type: string } } } }

components:
  parameters:
    timeout_ms: { name: timeout_ms, in: query, schema: *timeout }
    cursor: { name: cursor, in: query, schema: *cursor }
    format: { name: format, in: query, schema: *format }
    notation: { name: notation, in: query, schema: *notation }
    board_n: { name: n, in: query, description: Needed where the board does not show its size., schema: *n-any }
    queens:
      name: queens
      in: query
      description: Squares that must hold a queen, as `0:2,3:1`; or an array, written as JSON.
      schema: *squares
    blocked:
      name: blocked
      in: query
      description: Squares that must stay empty, as `0:2,3:1`; or an array, written as JSON.
      schema: *squares

  headers:
    Solve-Count: { description: The boards in this answer., required: true, schema: { type: integer } }
    Link:
      description: |
        `<?…&cursor=…>; rel="next"`, unless complete. Left out for POST, and where the headers
        would pass 4 kB.
      schema: { type: string }

  responses:
    NotModified:
      description: If-None-Match named the answer's ETag.
    Problem:
      description: An error, as in RFC 9457.
      headers:
        Retry-After: { description: "With 503, in seconds.", schema: { type: integer } }
        Allow: { description: With 405., schema: { type: string } }
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }

  schemas:
    Timeout:
      description: Milliseconds from the request's arrival, waiting included.
      type: integer
      minimum: 1
      maximum: 30000
      default: 2000
    Cursor:
      description: |
        Continues an earlier answer, on any replica and in any later release. Tied to `n`,
        `queens`, `blocked`, `unique`, `shard` and `part`.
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
          - { type: array, items: { type: string, pattern: "^\\.*Q\\.*$" } }
          - &columns { $ref: "#/components/schemas/Columns" }
    Count:
      oneOf:
        - type: object
          additionalProperties: false
          required: [n, complete, count]
          properties:
            n: *whole
            shard: *shard
            part: *part
            method: &method-used { type: string, enum: [colours, halves, search], description: "If `method` or `part` was given." }
            problem: { type: string, description: "With `part`: the same in all parts of one problem." }
            turns: { type: integer, format: int64, description: "With `part`, on an empty board. `unique` is the sum of all parts' `count` and `turns`, over 8, rounded up." }
            check: { type: string, description: "With `part`: a digest of the rest, by which `nqueens-count --merge` catches a slip." }
            complete: { type: boolean, const: true }
            count: { type: integer, format: int64, description: "Exact digits, which JavaScript rounds from n = 26." }
            unique: { type: integer, format: int64, description: "Unless `queens`, `blocked`, `shard` or `part` were given." }
        - type: object
          additionalProperties: false
          required: [n, complete, progress, counted, cursor]
          properties:
            n: *whole
            shard: *shard
            part: *part
            method: *method-used
            complete: { type: boolean, const: false }
            progress: { type: number, minimum: 0, exclusiveMaximum: 1 }
            counted: { type: integer, format: int64, description: The subtotal so far. }
            cursor: *cursor
    Heatmap:
      type: object
      additionalProperties: false
      required: [n, complete, squares]
      properties:
        n: *whole
        complete: { type: boolean, description: Whether every square is decided. }
        squares:
          description: Row by row. A square that time left undecided is `null`.
          type: array
          items: { type: array, items: { type: [integer, "null"], format: int64 } }
        progress: { type: number, minimum: 0, exclusiveMaximum: 1, description: "Unless complete: a guess at the share that is done." }
        cursor: *heatmap-cursor
    Puzzle:
      type: object
      additionalProperties: false
      required: [n, difficulty, queens, blocked, solution]
      properties:
        n: *whole
        difficulty: { type: string, enum: [easy, medium, hard], description: Lower than was asked where a small board has no harder one. }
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
        queens: { description: "Up to n = 1,000.", type: array, items: *square }
        solved: { type: boolean }
        conflict_count: { type: integer, format: int64, description: Every pair of queens on a shared line. }
        conflicts:
          type: array
          maxItems: 1000
          items:
            type: object
            additionalProperties: false
            required: [a, b, line]
            properties: { a: *square, b: *square, line: { type: string, enum: [row, column, diagonal] } }
        completable: { type: [boolean, "null"], description: "`null` where time ran out; and above n = 1,000, for a partial board with no fault." }
        completion: *columns
        remove:
          description: |
            Where `completable` is false: queens whose removal lets the rest be completed, none of which
            could stay. `null` if the blocked squares alone leave no board, time ran out, or n is above 1,000.
          type: [array, "null"]
          items: *square
        on_blocked: { description: The first queens on blocked squares., type: array, maxItems: 1000, items: *square }
        correct: { type: boolean, description: The same as `solved`. }
        summary: &summary { type: string, description: One plain sentence. }
        skipped: &skipped
          $ref: "#/components/schemas/Skipped"
          description: The lines with a digit or a queen that gave no part of a board, and the first of them.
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
        With `expect=all`, `given = valid + invalid + duplicates`, and `expected = valid + missing`.
        With `one`, `expected` is 1 or 0, and repeats count as valid. With `count`, `expected` is the
        right number and `given` the one that was printed. A starting position, and a whole list that is
        given again under a caption, are not counted. A stated total that is wrong makes `correct` false.
      type: object
      additionalProperties: false
      required:
        [n, notation, expect, correct, summary, expected, given, valid, invalid, duplicates, missing, in_order, examples, skipped, remarks]
      properties:
        n: *whole
        notation:
          $ref: "#/components/schemas/Notation"
          description: How the boards were read. It is `auto` where none was found.
        expect: *expect
        correct: { type: boolean }
        summary: *summary
        skipped: *skipped
        remarks:
          $ref: "#/components/schemas/Skipped"
          description: The lines that belong to no board and are not repeated with the boards; the first few, and the last. A line that gives the count is not among them.
        suggestion:
          description: The parameters to change, where others would make the output right.
          type: object
          additionalProperties: false
          properties: { n: *whole, expect: { type: string, enum: [all, one, count] }, unique: { type: boolean } }
        expected: *whole
        given: { type: integer, format: int64, minimum: 0 }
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
                  index: &index { type: integer, minimum: 0, description: "The board's place in the output, from 0." }
                  place: &place { type: integer, minimum: 1, description: "The same, from 1." }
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
        complete: { type: boolean, description: Whether `steps` holds them all. }
        solutions: { type: integer, description: In the whole search. }
        checks: { type: integer, description: Cells or set entries read in the whole search. }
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
        parameter: { type: string, description: The parameter at fault. }
        detail: { type: string, description: The cause and what is allowed. }
        line: { type: integer, minimum: 1, description: "The line of a board or an output that is at fault." }
        cursor:
          type: string
          description: With a 422 or 503 for a search that had a cursor, or has advanced. Send it to go on from there.
        to_skip: { type: integer, format: int64, description: "With that 422: the boards that are still to be skipped." }
