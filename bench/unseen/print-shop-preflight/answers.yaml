name: Entrada de trabalhos na gráfica
language: pt
trigger: Sempre que um cliente carrega um ficheiro no portal.
reads: '• a ficha da encomenda

  • o relatório de verificação do PDF

  • papel em armazém (se não houver, passo o trabalho às compras e já não é comigo)

  • a amostra de cor que o cliente deixou ao balcão'
steps: 'a) abrir a ficha

  b) correr a verificação do PDF

  c) confirmar que há papel

  d) pôr na fila de impressão - a partir de cinco mil exemplares, inclusive, só com o aval do encarregado

  e) mandar email com o prazo

  Esqueci-me: entre o c) e o d) faço a imposição das páginas'
exceptions: '• Imagens em baixa resolução: peço ficheiro novo e aguardo

  • Encomenda afinal já anulada: paro logo ali'
approvals: • Marcar como urgente, passa à frente dos outros, é o encarregado que decide
closing: Está na fila e o cliente sabe quando levantar.
never: '• Mandar para a offset, está avariada, nem com autorização

  • Imprimir sem a verificação do PDF feita

  • Dar palpites sobre o gosto do cliente'
